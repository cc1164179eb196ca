@echo off
rem Starts Cloudloom on the Java runtime that came with it, as the shell script beside it does.
setlocal DisableDelayedExpansion

for %%d in ("%~dp0..") do set "app=%%~fd"
set "java=%app%\runtime\bin\java.exe"
set "jars=%app%\lib\cloudloom.jar"

set "profile=text"
for %%c in (render bench manual tune fit) do if "%~1"=="%%c" set "profile=kernels"
if "%~1"=="edit" set "profile=editor"

rem A start-up cache fits one build, and only while its jar keeps its date.
set /p build=<"%app%\lib\build"
for %%j in ("%jars%") do set "dated=%%~tj"
set "dated=%dated:/=-%"
set "dated=%dated::=-%"
set "caches=%app%\cache"
if not exist "%caches%" set "caches=%LOCALAPPDATA%\cloudloom\start"
set "cache=%caches%\%build% %dated%\%profile%"
set "suspect="
if not exist "%cache%.log" set "suspect=yes"
rem Main deletes this file, so Java did not get that far with the cache last time.
if exist "%cache%.starting" set "suspect=yes"
if defined suspect "%java%" -cp "%jars%" dev.cloudloom.cli.StartupCache "%app%" "%cache%" <nul

set "use=-XX:SharedArchiveFile=%cache%"
if %profile%==text set "use=-XX:AOTCache=%cache%"
if %profile%==text if exist "%cache%" (type nul >"%cache%.starting") 2>nul
set "also="
if %profile%==editor set also="@%app%\lib\kernels.options"
if %profile%==editor set "jars=%jars%;%app%\lib\editor\*"
if %profile%==editor if not exist "%cache%.log" set "use=-XX:DumpLoadedClassList=%cache%.list"

set "directives="
if not %profile%==text set directives="-XX:CompilerDirectivesFile=%app%\lib\kernels.json"
rem Java must be able to say what is wrong with the user's own options.
set "messages="
if defined CLOUDLOOM_JAVA_OPTS set "messages=-XX:+DisplayVMOutput -XX:+DisplayVMOutputToStderr"

"%java%" "@%app%\lib\common.options" %also% "@%app%\lib\%profile%.options" "%use%" %directives% %messages% "-Dcloudloom.build=%build%" "-Dcloudloom.samples=%app%\samples" "-Dcloudloom.starting=%cache%.starting" %CLOUDLOOM_JAVA_OPTS% -cp "%jars%" dev.cloudloom.cli.Main %*
exit /b %errorlevel%
