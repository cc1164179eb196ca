package dev.cloudloom.editor.window;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Times the launcher, from its start until the search has answered the space bar. So as to leave
 * the cores to the editor, this process has no window: xdotool presses the keys, and the screen is
 * read from Xvfb's file. {@code scripts/bench-editor} runs it, with the launcher and a scratch
 * folder.
 */
record Launches(Path launcher, Path folder) {
  private static final int RUNS = 5;
  private static final int PATIENCE_MILLIS = 60_000;

  /** Of the channels of a pixel. The search is lighter than this, and the canvas darker. */
  private static final int LIGHT = 48;

  private record Run(double millis, double work) {}

  static void main(String[] arguments) throws IOException, InterruptedException {
    var launches =
        new Launches(
            Path.of(arguments[0]), Files.createDirectories(Path.of(arguments[1]).toAbsolutePath()));
    Benchmark.report("launch until usable, first run", launches.run().millis, "ms");
    Benchmark.report(
        "launch until usable, second run, while the cache is made", launches.run().millis, "ms");
    launches.awaitCache();
    List<Run> runs = new ArrayList<>();
    while (runs.size() < RUNS) {
      runs.add(launches.run());
    }
    Benchmark.report(
        "launch until usable, median of five with the cache",
        Benchmark.median(runs.stream().map(Run::millis).toList()),
        "ms");
    Benchmark.report(
        "  processor time of all its threads",
        Benchmark.median(runs.stream().map(Run::work).toList()),
        "ms");
  }

  private void awaitCache() throws IOException, InterruptedException {
    Path caches = launcher.resolveSibling("target/launcher/cache");
    long start = System.nanoTime();
    while (true) {
      try (Stream<Path> builds = Files.list(caches)) {
        if (builds.anyMatch(build -> Files.exists(build.resolve("editor.log")))) {
          return;
        }
      }
      pause(start, "the start-up cache");
    }
  }

  private Run run() throws IOException, InterruptedException {
    String display = VirtualDisplay.server("1600x960", "-fbdir", folder.toString());
    var command =
        new ProcessBuilder(
                launcher.toString(),
                "edit",
                launcher.resolveSibling("samples/layered_sky.cloud").toString())
            .inheritIO();
    command.environment().putAll(Map.of("DISPLAY", display, "XDG_STATE_HOME", folder.toString()));
    long start = System.nanoTime();
    Process editor = command.start();
    try (var screen = new RandomAccessFile(folder.resolve("Xvfb_screen0").toFile(), "r")) {
      for (int seen = brightness(screen); seen == 0 || seen >= LIGHT; seen = brightness(screen)) {
        pause(start, "the canvas");
      }
      // The search opens at the mouse, once the window has seen that move.
      for (int turn = 0; brightness(screen) < LIGHT; turn++) {
        if (turn % 10 == 0) {
          xdotool(display, "mousemove", "20", turn % 20 == 0 ? "200" : "201", "key", "space");
        }
        pause(start, "the search");
      }
      var run =
          new Run(
              Benchmark.millisSince(start),
              (double) editor.info().totalCpuDuration().orElseThrow().toMillis());
      xdotool(display, "key", "Escape", "ctrl+q");
      if (!editor.waitFor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS) || editor.exitValue() != 0) {
        throw new IllegalStateException("the editor did not close cleanly");
      }
      return run;
    } finally {
      editor.destroy();
    }
  }

  private static void pause(long start, String awaited) throws InterruptedException {
    if (Benchmark.millisSince(start) > PATIENCE_MILLIS) {
      throw new IllegalStateException(awaited + " never came");
    }
    Thread.sleep(10);
  }

  /** The blue of a pixel under the mouse. An XWD file is a header, a colour table and rows. */
  private static int brightness(RandomAccessFile screen) throws IOException {
    byte[] bytes = new byte[80];
    screen.seek(0);
    screen.readFully(bytes);
    ByteBuffer header = ByteBuffer.wrap(bytes);
    long rows = header.getInt(0) + 12L * header.getInt(76);
    screen.seek(rows + 240L * header.getInt(48) + 4 * 25);
    return screen.read();
  }

  private static void xdotool(String display, String... words)
      throws IOException, InterruptedException {
    var command = new ProcessBuilder("xdotool").inheritIO();
    command.command().addAll(List.of(words));
    command.environment().put("DISPLAY", display);
    command.start().waitFor();
  }
}
