package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With a script in place of Java. {@link ArchiveIT} makes real caches. */
class StartupCacheTest {
  private static final String WRITE = "echo classes >\"${3#*=}\"";

  @TempDir Path home;

  private void java(String script) throws IOException {
    Path java = Files.createDirectories(home.resolve("runtime/bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\n" + script);
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
  }

  private Path make(String name) throws InterruptedException {
    Path cache = home.resolve("cache").resolve(name);
    StartupCache.main(new String[] {home.toString(), cache.toString()});
    return cache;
  }

  @Test
  void aTrainingRunThatFailsLeavesNoCacheAndIsNotRepeated() throws Exception {
    java(WRITE + "; exit 1");
    assertThat(make("1/text")).doesNotExist();
    java(WRITE);
    assertThat(make("1/text")).doesNotExist();
    assertThat(make("2/text")).hasContent("classes");
  }

  @Test
  void keepsTheNewestBuildsAndWhateverIsNotACache() throws Exception {
    java(WRITE);
    Path other = Files.createDirectories(home.resolve("cache/notes"));
    Files.setLastModifiedTime(other, FileTime.fromMillis(0));
    for (int build = 1; build <= 5; build++) {
      Files.setLastModifiedTime(
          make(build + "/text").resolveSibling(""), FileTime.fromMillis(build * 10_000L));
    }
    assertThat(home.resolve("cache").toFile().list())
        .containsExactlyInAnyOrder("3", "4", "5", "notes");
  }

  @Test
  void theEditorsCacheWaitsUntilAWindowHasBeenOpen() throws Exception {
    java(WRITE);
    Path list = Path.of(make("1/editor") + ".list");
    Files.writeString(list, "java/lang/Object id: 0\n");
    assertThat(make("1/editor")).doesNotExist();
    Files.writeString(list, "javafx/stage/Stage id: 0\n");
    assertThat(make("1/editor")).hasContent("classes");
  }

  @Test
  void aCacheIsMadeAgainOnlyIfItHasChanged() throws Exception {
    java(WRITE);
    Path cache = make("1/text");
    java(WRITE.replace("classes", "again"));
    assertThat(make("1/text")).hasContent("classes");
    Files.writeString(cache, "cl\0\0ses\n");
    assertThat(make("1/text")).hasContent("again");
  }

  /** A real JVM, with the launchers' options and a real cache of the JDK's own classes. */
  @Test
  void aDamagedCacheIsIgnored() throws Exception {
    Path cache = home.resolve("cache");
    realJava("-XX:SharedArchiveFile=" + cache, "-Xshare:dump");
    assertThat(realJava("-XX:SharedArchiveFile=" + cache, "-version")).contains("sharing");
    assertThat(cache.toFile().setWritable(true)).isTrue();
    try (var file = new RandomAccessFile(cache.toFile(), "rw")) {
      file.seek(1 << 20);
      file.write(new byte[1 << 20]);
    }
    assertThat(realJava("-XX:SharedArchiveFile=" + cache, "-version")).doesNotContain("sharing");
  }

  private String realJava(String... options) throws IOException, InterruptedException {
    var java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "@" + Path.of("src/main/app/lib/common.options").toAbsolutePath());
    java.command().addAll(List.of(options));
    Process process = java.directory(home.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @Test
  void aFolderThatCannotBeMadeIsNoError() throws Exception {
    java(WRITE);
    Files.createFile(home.resolve("cache"));
    assertThat(make("1/text")).doesNotExist();
  }
}
