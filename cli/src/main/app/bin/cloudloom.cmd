@echo off
rem Starts Cloudloom on the Java runtime that came with it, as the shell script beside it does.
setlocal DisableDelayedExpansion

for %%d in ("%~dp0..") do set "app=%%~fd"
set "java=%app%\runtime\bin\java.exe"
set "jars=%app%\lib\cloudloom.jar"

set "profile=text"
for %%c in (render bench manual) do if "%~1"=="%%c" set "profile=kernels"
if "%~1"=="edit" set "profile=editor"

rem A cache fits one build, which the date and size of the jar stand for.
for %%j in ("%jars%") do set "build=%%~tj %%~zj"
set "build=%build:/=-%"
set "build=%build::=-%"
set "caches=%app%\cache"
if not exist "%caches%" set "caches=%LOCALAPPDATA%\cloudloom\start"
set "cache=%caches%\%build%\%profile%"
if not exist "%cache%" "%java%" -cp "%jars%" dev.cloudloom.cli.StartCache "%app%" "%cache%" <nul

set "use=SharedArchiveFile"
if %profile%==text set "use=AOTCache"
if %profile%==editor set "jars=%jars%;%app%\lib\editor\*"

"%java%" "@%app%\lib\common.options" "@%app%\lib\%profile%.options" "-XX:%use%=%cache%" "-Dcloudloom.build=%build%" "-Dcloudloom.samples=%app%\samples" %CLOUDLOOM_JAVA_OPTS% -cp "%jars%" dev.cloudloom.cli.Main %*
exit /b %errorlevel%
