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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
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

  /** Each thread has a cache of its own on the one folder, as a process would. */
  @Test
  void usersAtOnceGetWholeEntriesWhileOthersWriteAndTrim() throws IOException {
    var compiled = new AtomicInteger();
    try (ExecutorService users = Executors.newFixedThreadPool(4)) {
      List<CompletableFuture<Void>> runs = new ArrayList<>();
      for (int run = 0; run < 400; run++) {
        var random = new Random(new Random(run * 7919L).nextInt(6));
        byte[] bytes = new byte[20_000];
        random.nextBytes(bytes);
        Runnable use =
            () ->
                assertThat(
                        cache(90_000)
                            .entry(
                                Long.toString(random.nextLong()),
                                () -> {
                                  compiled.incrementAndGet();
                                  return Map.of("A", bytes);
                                }))
                    .containsOnlyKeys("A")
                    .extractingByKey("A")
                    .isEqualTo(bytes);
        runs.add(CompletableFuture.runAsync(use, users));
      }
      runs.forEach(CompletableFuture::join);
    }
    assertThat(compiled).as("some were evicted, and some found").hasValueBetween(7, 399);
    assertThat(files())
        .hasSizeBetween(1, 4)
        .noneMatch(file -> file.toString().contains(".partial"));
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
