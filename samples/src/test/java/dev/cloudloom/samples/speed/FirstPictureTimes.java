package dev.cloudloom.samples.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How long a kernel takes in a process that has just started. */
final class FirstPictureTimes {
  private static final Path OUT = Path.of("target/bench");
  private static final int RUNS = 3;

  /** Prints each frame's start and length, in nanoseconds from the making of the kernel. */
  private static final String GAME =
      """
      public class Game {
        public static void main(String[] arguments) {
          long first = System.nanoTime();
          StringBuilder frames = new StringBuilder();
          try (Kernel kernel = new Kernel(1)) {
            int[] argb = new int[256 * 144];
            for (int frame = 0; frame < 50 || System.nanoTime() - first < 4e9; frame++) {
              long start = System.nanoTime();
              kernel.render(256, 144, frame / 60.0, argb);
              frames.append(start - first).append(' ').append(System.nanoTime() - start).append('\\n');
            }
          }
          System.out.print(frames);
        }
      }
      """;

  private record Frame(double seconds, double ms) {}

  private FirstPictureTimes() {}

  /** A whole {@code render} of a still, against the {@code gl} engine of a checkout. */
  static void stills(Path peer) throws IOException, InterruptedException {
    Files.createDirectories(OUT);
    Suite.header("`render` at 1280×720", "`cpu`, s", "`gl` in " + peer + ", s", "Ratio");
    for (String sample : FrameTimes.samples()) {
      double cpu = still(Path.of("."), sample, "cpu");
      double gl = still(peer, sample, "gl");
      Suite.row("`" + sample + "`", Suite.figure(cpu), Suite.figure(gl), Suite.figure(cpu / gl));
    }
  }

  /** The first run fills the caches. */
  private static double still(Path checkout, String sample, String engine)
      throws IOException, InterruptedException {
    Suite.Job render =
        () ->
            run(
                checkout.resolve("cloudloom"),
                "render",
                checkout.resolve("samples/" + sample + ".cloud"),
                "--size=1280x720",
                "--engine=" + engine,
                "--output=" + OUT.resolve("still.png"));
    render.run();
    return Suite.median(RUNS, render) / 1e3;
  }

  /** Exported kernels in a program of their own, on one thread and with no options for the JIT. */
  static void warmUp() throws IOException, InterruptedException {
    Suite.header("256×144", "First frame, s", "Within 1.5 times warm after, s", "Warm, ms");
    for (String sample : FrameTimes.samples()) {
      List<Frame> frames = play(sample);
      List<Frame> last = frames.subList(frames.size() * 4 / 5, frames.size());
      double warm = last.stream().map(Frame::ms).sorted().toList().get(last.size() / 2);
      Frame fast = frames.stream().filter(each -> each.ms() < 1.5 * warm).findFirst().orElseThrow();
      Suite.row(
          "`" + sample + "`",
          Suite.figure(frames.get(1).seconds()),
          Suite.figure(fast.seconds()),
          Suite.figure(warm));
    }
  }

  private static List<Frame> play(String sample) throws IOException, InterruptedException {
    Path folder = OUT.resolve("game").resolve(sample);
    CommandTimes.cloudloom(
        "export samples/%s.cloud --target java --class Kernel -o %s".formatted(sample, folder));
    Path game = Files.writeString(folder.resolve("Game.java"), GAME);
    String module = "--add-modules=jdk.incubator.vector";
    run(Suite.jdkTool("javac"), module, game, folder.resolve("Kernel.java"));
    return run(Suite.jdkTool("java"), module, "-cp", folder, "Game")
        .lines()
        .filter(line -> !line.startsWith("WARNING"))
        .map(line -> line.split(" ", 2))
        .map(nanos -> new Frame(Long.parseLong(nanos[0]) / 1e9, Long.parseLong(nanos[1]) / 1e6))
        .toList();
  }

  private static String run(Object... words) throws IOException, InterruptedException {
    return Suite.run(Path.of("."), words);
  }
}
