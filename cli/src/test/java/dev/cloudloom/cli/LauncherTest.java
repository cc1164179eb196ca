package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real launcher in an empty project, with scripts in place of Java and Maven. */
class LauncherTest {
  private static final String JAVA =
      """
      if [ "$3" = dev.cloudloom.cli.StartupCache ]; then
        mkdir -p "${5%/*}" && touch "${5%/*}/cloudloom.lock"
        if [ -f "$5" ]; then echo verified; fi
        exit
      fi
      printf '%s\\n' "$@"
      """;

  private static final String MAVEN =
      """
      echo "$JAVA_HOME" >>builds
      sleep 0.2
      if [ -f broken ]; then echo 'Main.java: error'; exit 1; fi
      mkdir -p cli/target/lib && : >cli/target/lib/cloudloom.jar && echo 1 >cli/target/lib/build
      """;

  @TempDir Path folder;

  private Path in(String name) {
    return folder.resolve("my project").resolve(name);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(in(name).getParent());
    return Files.writeString(in(name), text);
  }

  private void script(String name, String text) throws IOException {
    Files.setPosixFilePermissions(write(name, text), PosixFilePermissions.fromString("rwx------"));
  }

  @BeforeEach
  void layOutProject() throws IOException {
    for (String name : List.of("cloudloom", "scripts/find-jdk", "cli/src/main/app/bin/cloudloom")) {
      script(name, Files.readString(Path.of("..", name)));
    }
    script("jdk/bin/java", "#!/bin/sh\n" + JAVA);
    script("jdk/bin/javac", "");
    script("jdk/bin/mvn", "#!/bin/sh\n" + MAVEN);
    write("jdk/release", "IMPLEMENTOR=\"Test\"\nJAVA_VERSION=\"25.0.1\"\n");
    for (String name :
        List.of(
            "pom.xml",
            "cli/pom.xml",
            "cli/src/main/Main.java",
            "targets/a/pom.xml",
            "targets/a/src/main/A.java")) {
      write(name, "");
    }
    Files.createSymbolicLink(folder.resolve("link"), Path.of("my project/cloudloom"));
  }

  private Process start(String... arguments) throws IOException {
    var process =
        new ProcessBuilder(Stream.concat(Stream.of("./link"), Stream.of(arguments)).toList());
    process.environment().put("XDG_CACHE_HOME", in("pom.xml/no folder").toString());
    process.environment().put("JAVA_HOME", in("jdk").toString());
    process
        .environment()
        .merge("PATH", in("jdk/bin").toString(), (old, first) -> first + ":" + old);
    return process.directory(folder.toFile()).redirectErrorStream(true).start();
  }

  private static List<String> finish(Process process, int status) throws Exception {
    List<String> output = process.inputReader(StandardCharsets.UTF_8).lines().toList();
    assertThat(process.waitFor()).as(output.toString()).isEqualTo(status);
    return output;
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(in("builds"));
  }

  @Test
  void aRelativeCacheFolderIsIgnored() throws Exception {
    finish(start(), 0);
    Files.move(in("target/launcher/cache"), in("unused"));
    var installed = new ProcessBuilder(in("target/launcher/bin/cloudloom").toString());
    installed.directory(folder.toFile()).environment().put("HOME", in("home").toString());

    installed.environment().put("XDG_CACHE_HOME", "relative");
    finish(installed.start(), 0);
    assertThat(folder.resolve("relative")).doesNotExist();
    assertThat(in("home/.cache/cloudloom/start")).isNotEmptyDirectory();

    installed.environment().put("XDG_CACHE_HOME", in("chosen").toString());
    finish(installed.start(), 0);
    assertThat(in("chosen/cloudloom/start")).isNotEmptyDirectory();
  }

  @Test
  void aCacheIsVerifiedAfterAChangeOrAFailedStart() throws Exception {
    String option = "-XX:AOTCache=";
    Path cache =
        Path.of(
            finish(start("check"), 0).stream()
                .filter(word -> word.startsWith(option))
                .findFirst()
                .orElseThrow()
                .substring(option.length()));
    Files.setLastModifiedTime(Files.createFile(cache), FileTime.from(Instant.EPOCH));
    Files.createFile(Path.of(cache + ".log"));
    assertThat(finish(start("check"), 0)).doesNotContain("verified");

    // The script in Java's place never gets as far as Main.
    assertThat(finish(start("check"), 0)).contains("verified");

    Files.delete(Path.of(cache + ".starting"));
    Files.setLastModifiedTime(cache, FileTime.from(Instant.now().plusSeconds(60)));
    assertThat(finish(start("check"), 0)).contains("verified");
  }

  @Test
  void firstRunsAtOnceShareOneQuietBuild() throws Exception {
    for (Process process :
        List.of(
            start("check", "a b.cloud"),
            start("check", "a b.cloud"),
            start("check", "a b.cloud"))) {
      assertThat(finish(process, 0))
          .endsWith("dev.cloudloom.cli.Main", "check", "a b.cloud")
          .filteredOn(line -> !line.startsWith("Building Cloudloom"))
          .first()
          .asString()
          .startsWith("@");
    }
    assertThat(builds()).containsExactly(in("jdk").toString());
  }

  @Test
  void onlyCommandsThatRunKernelsGetTheirOptions() throws Exception {
    for (String command : List.of("render", "tune", "fit")) {
      assertThat(finish(start(command), 0)).anyMatch(word -> word.endsWith("/kernels.options"));
    }
    assertThat(finish(start("export"), 0)).anyMatch(word -> word.endsWith("/text.options"));
  }

  @Test
  void windowsSortsTheCommandsInTheSameWay() throws Exception {
    Matcher posix =
        Pattern.compile("(?m)^ *(.*)\\) profile=kernels")
            .matcher(Files.readString(Path.of("src/main/app/bin/cloudloom")));
    assertThat(posix.find()).isTrue();
    assertThat(Path.of("src/main/app/bin/cloudloom.cmd"))
        .content()
        .contains("in (" + posix.group(1).replace(" |", "") + ")");
  }

  @Test
  void onlyTheEditorGetsJavaFx() throws Exception {
    assertThat(finish(start("edit"), 0)).anyMatch(word -> word.endsWith("lib/editor/*"));
    assertThat(finish(start("render"), 0)).noneMatch(word -> word.endsWith("lib/editor/*"));
  }

  @Test
  void theEditorListsItsClassesOnlyWhereItCan() throws Exception {
    Predicate<String> listing = word -> word.startsWith("-XX:DumpLoadedClassList");
    assertThat(finish(start("edit"), 0)).anyMatch(listing);
    Files.move(in("target/launcher/cache"), in("target/launcher/gone"));
    assertThat(finish(start("edit"), 0)).contains("edit").noneMatch(listing);
  }

  @Test
  void buildsAgainAfterAnEditAndAfterAFailure() throws Exception {
    finish(start("check"), 0);
    Path source = in("targets/a/src/main/A.java");
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
    Path broken = write("broken", "");
    assertThat(finish(start("check"), 1)).contains("Main.java: error");
    Files.delete(broken);
    Files.setLastModifiedTime(source, FileTime.from(Instant.EPOCH));
    finish(start("check"), 0);
    finish(start("check"), 0);
    assertThat(builds()).hasSize(3);
  }

  @Test
  void takesTheLockOfARunThatDied() throws Exception {
    Process dead = new ProcessBuilder("true").start();
    finish(dead, 0);
    Files.createDirectories(in("target/launcher"));
    Files.createSymbolicLink(in("target/launcher/lock"), Path.of(Long.toString(dead.pid())));
    finish(start("check"), 0);
    assertThat(builds()).hasSize(1);
  }
}
