package dev.cloudloom.render.cpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.render.DiskCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

final class DiskCacheTest {
  @TempDir Path home;
  private int compilations;

  private DiskCache cache(long mostBytes) {
    return new DiskCache(home.resolve("kernels"), mostBytes);
  }

  private void fetch(DiskCache cache, String text) {
    Map<String, byte[]> classes =
        cache.entry(
            text,
            () -> {
              compilations++;
              return Map.of("A", text.getBytes(UTF_8), "A$B", new byte[0]);
            });
    assertThat(classes).containsOnlyKeys("A", "A$B");
    assertThat(classes.get("A")).asString(UTF_8).isEqualTo(text);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(home.resolve("kernels"))) {
      return files.toList();
    }
  }

  @Test
  void aDamagedEntryIsRebuilt() throws IOException {
    DiskCache cache = cache(1 << 20);
    fetch(cache, "other");
    byte[] other = Files.readAllBytes(files().getFirst());
    Files.delete(files().getFirst());
    fetch(cache, "text");
    Path file = files().getFirst();
    byte[] good = Files.readAllBytes(file);
    byte[] flipped = good.clone();
    flipped[good.length / 2] ^= 4;
    for (byte[] bad : List.of(new byte[0], Arrays.copyOf(good, good.length - 5), flipped, other)) {
      Files.write(file, bad);
      compilations = 0;
      fetch(cache, "text");
      fetch(cache, "text");
      assertThat(compilations).isOne();
    }
    assertThat(files()).containsExactly(file);
  }

  @Test
  void whatWasUsedLongestAgoGoesFirst() throws IOException {
    fetch(cache(1 << 20), "a");
    DiskCache cache = cache(Files.size(files().getFirst()) * 5 / 2);
    fetch(cache, "b");
    for (Path file : files()) {
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }
    fetch(cache, "a");
    fetch(cache, "c");
    assertThat(files()).hasSize(2);
    fetch(cache, "a");
    assertThat(compilations).isEqualTo(3);
  }

  @Test
  void twoProcessesGetWholeEntriesWhileBothWriteAndTrim() throws Exception {
    List<Process> users = List.of(startUser(), startUser());
    try {
      for (Process user : users) {
        assertThat(user.inputReader(UTF_8).readLine()).isEqualTo("shared");
      }
      for (Process user : users) {
        user.outputWriter(UTF_8).append("stop").close();
        assertThat(user.inputReader(UTF_8).lines()).isEmpty();
        assertThat(user.waitFor()).isZero();
      }
    } finally {
      users.forEach(Process::destroyForcibly);
    }
    assertThat(files())
        .hasSizeBetween(1, 4)
        .noneMatch(file -> file.toString().contains(".partial"));
  }

  private Process startUser() throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            User.class.getName(),
            home.resolve("kernels").toString())
        .redirectErrorStream(true)
        .start();
  }

  /**
   * Asks for six entries in a cache that holds four, until its input says to stop. It prints a line
   * once it has often got one that another process made.
   */
  static final class User {
    private static final int OFTEN = 50;

    public static void main(String[] folder) throws IOException {
      DiskCache cache = new DiskCache(Path.of(folder[0]), 90_000);
      byte[] self = Long.toString(ProcessHandle.current().pid()).getBytes(UTF_8);
      Random random = new Random();
      Instant deadline = Instant.now().plus(Duration.ofMinutes(2));
      for (int shared = 0; System.in.available() == 0 && Instant.now().isBefore(deadline); ) {
        int key = random.nextInt(6);
        byte[] bytes = new byte[20_000];
        new Random(key).nextBytes(bytes);
        Map<String, byte[]> entry = cache.entry("" + key, () -> Map.of("A", bytes, "maker", self));
        if (!Arrays.equals(entry.get("A"), bytes)) {
          throw new AssertionError("entry " + key + " is not what was written");
        } else if (!Arrays.equals(entry.get("maker"), self) && ++shared == OFTEN) {
          System.out.println("shared");
        }
      }
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFolderThatOthersCanWriteIsNotUsed() throws IOException {
    DiskCache cache = cache(1 << 20);
    fetch(cache, "text");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache.folder())))
        .isEqualTo("rwx------");
    Files.setPosixFilePermissions(cache.folder(), PosixFilePermissions.fromString("rwxrwxrwx"));
    fetch(cache, "text");
    assertThat(compilations).isEqualTo(2);
  }

  @Test
  void aFolderThatCannotBeMadeIsDoneWithout() throws IOException {
    Files.writeString(home.resolve("kernels"), "a file");
    fetch(cache(1 << 20), "text");
    assertThat(compilations).isOne();
  }

  private int draw(String body, String build) {
    Program program = Kernels.canvas(body);
    var cache = new KernelCache(cache(1 << 20), build);
    try (CpuRenderer renderer = new CpuRenderer(program, Flavour.PLAIN, 1, cache)) {
      return renderer.draw(Frame.of(program).withSize(1, 1)).argb()[0];
    }
  }

  @Test
  void aKnownBuildFindsItsOwnKernelsByTheirPrograms() throws IOException {
    String body = "param red: float = %s output color = vec3(red, %s, 0)";
    assertThat(draw(body.formatted(1, 0), "a")).isEqualTo(0xffff0000);
    assertThat(draw(body.formatted(0, 0), "a")).isEqualTo(0xff000000);
    assertThat(files()).hasSize(1);
    assertThat(draw(body.formatted(0, 1), "a")).isEqualTo(0xff00ff00);
    assertThat(draw(body.formatted(0, 1), "b")).isEqualTo(0xff00ff00);
    assertThat(files()).hasSize(3);
  }

  @Test
  void valuesAndTexturesShareOneEntry() throws IOException {
    for (String blue : List.of("00", "ff")) {
      Program program =
          Kernels.canvas(
              "param tint: color = #1000"
                  + blue
                  + " param sheet: palette = palette([#0020"
                  + blue
                  + "])"
                  + " output color = vec3(tint.r, sample(sheet, uv).g, tint.b * sample(sheet, uv).b)");
      try (CpuRenderer renderer =
          new CpuRenderer(program, Flavour.PLAIN, 1, new KernelCache(cache(1 << 20), null))) {
        assertThat(renderer.draw(Frame.of(program).withSize(1, 1)).argb())
            .containsExactly(Integer.parseUnsignedInt("ff1020" + blue, 16));
      }
    }
    assertThat(files()).hasSize(1);
  }
}
