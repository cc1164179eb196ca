package dev.cloudloom.render;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.gl.GlRenderer;
import dev.cloudloom.render.score.ImageMetrics;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Times the kernel against OpenGL. The engines alternate, frame by frame, so that a busy machine
 * slows them alike. Each draws the whole of every frame, and every frame has a new time. OpenGL is
 * charged until its picture is complete, but not for handing the pixels over. Afterwards the timed
 * frames are drawn again and at least five are compared, since a time means little unless the
 * picture is the same.
 */
public final class Bench {
  /**
   * Pictures agree from this score up, an error of 8 levels of 255. That leaves room for a driver's
   * 8-bit texture filter, which costs a ray march on llvmpipe about 5 levels.
   */
  public static final double AGREEING_DB = 30;

  private static final long SECOND = 1_000_000_000L;
  private static final long LONGEST_WARM_UP = 30 * SECOND;
  private static final long QUIET_PERIOD = 2 * SECOND;
  private static final long MEASURING = 4 * SECOND;
  private static final int QUIET_JIT_MS = 20;
  private static final int HOST_DRAWS = 1000;
  private static final int FEWEST_ROUNDS = 5;
  private static final int MOST_ROUNDS = 101;
  private static final float FRAME_SECONDS = 1 / 30f;

  /**
   * What was measured.
   *
   * @param cpuMs the kernel's median milliseconds a frame
   * @param export scored against the kernel
   * @param against scored against the kernel or the export, whichever it is nearer, since a driver
   *     rounds in its own way; null when no shader was given
   */
  public record Result(double cpuMs, Shader export, @Nullable Shader against, String glRenderer) {}

  /** A shader's median milliseconds a frame, and the score of its worst frame. */
  public record Shader(double ms, double db) {
    public boolean agrees() {
      return db >= AGREEING_DB;
    }
  }

  private Bench() {}

  /**
   * Measures frames like {@code first}, at later times.
   *
   * @param against a hand-written shader, as docs/testing.md describes
   * @throws InputException if there is no OpenGL, or it refuses a shader or cuts its loops short
   */
  public static Result run(Program program, Frame first, int threads, @Nullable Source against) {
    int[] argb = new Picture(first.width(), first.height()).argb();
    try (GlRenderer baseline =
            against == null ? null : GlRenderer.ofBaseline(program, against, threads);
        GlRenderer export = GlRenderer.ofClockedExport(program, threads);
        GlRenderer timedBaseline = baseline == null ? null : baseline.unguarded(threads);
        GlRenderer timedExport = export.unguarded(threads);
        Renderer kernel = Engine.CPU.open(program, threads)) {
      List<GlRenderer> checked = baseline == null ? List.of(export) : List.of(export, baseline);
      checked.forEach(renderer -> renderer.draw(first.withSize(1, 1), argb));

      List<Consumer<Frame>> engines = new ArrayList<>();
      engines.add(frame -> kernel.draw(frame, argb));
      engines.add(timedExport::finish);
      if (timedBaseline != null) {
        engines.add(timedBaseline::finish);
      }
      warmHosts(engines.subList(1, engines.size()), first);
      awaitJit(number -> kernel.draw(frame(first, number), argb));
      List<double[]> rounds = measure(engines, first);
      double exportDb = ImageMetrics.IDENTICAL_DB;
      double baselineDb = ImageMetrics.IDENTICAL_DB;
      for (int round = 0; round < rounds.size(); round++) {
        Frame frame = frame(first, round);
        Picture byExport = export.draw(frame);
        Picture byHand = baseline == null ? null : baseline.draw(frame);
        if (round % (rounds.size() / FEWEST_ROUNDS) != 0) {
          continue;
        }
        Picture byKernel = kernel.draw(frame);
        exportDb = Math.min(exportDb, db(byExport, byKernel));
        if (byHand != null) {
          baselineDb = Math.min(baselineDb, Math.max(db(byHand, byKernel), db(byHand, byExport)));
        }
      }
      return new Result(
          median(rounds, 0),
          new Shader(median(rounds, 1), exportDb),
          baseline == null ? null : new Shader(median(rounds, 2), baselineDb),
          export.driver());
    }
  }

  /** The median milliseconds of some renderers that run on the JVM, measured in the same way. */
  public static double[] compare(List<Renderer> renderers, Frame first) {
    int[] argb = new Picture(first.width(), first.height()).argb();
    List<Consumer<Frame>> engines = new ArrayList<>();
    renderers.forEach(renderer -> engines.add(frame -> renderer.draw(frame, argb)));
    engines.forEach(engine -> awaitJit(number -> engine.accept(frame(first, number))));
    List<double[]> rounds = measure(engines, first);
    return IntStream.range(0, engines.size()).mapToDouble(i -> median(rounds, i)).toArray();
  }

  /**
   * Draws numbered frames until a period passes in which the JIT compiler has next to nothing to
   * do.
   */
  public static void awaitJit(IntConsumer draw) {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    long start = System.nanoTime();
    long compiled;
    int drawn = 0;
    do {
      compiled = jit.getTotalCompilationTime();
      long period = System.nanoTime();
      while (System.nanoTime() - period < QUIET_PERIOD) {
        draw.accept(drawn++);
      }
    } while (jit.getTotalCompilationTime() - compiled > QUIET_JIT_MS
        && System.nanoTime() - start < LONGEST_WARM_UP);
  }

  /**
   * Has the JIT compile the Java that sets up each shader's draw, as it has in any running game.
   * Interpreted, that is a tenth of a small frame's time.
   */
  private static void warmHosts(List<Consumer<Frame>> shaders, Frame first) {
    Frame pixel = first.withSize(1, 1);
    shaders.forEach(shader -> shader.accept(pixel));
    long start = System.nanoTime();
    for (int i = 0; i < HOST_DRAWS && System.nanoTime() - start < SECOND / 2; i++) {
      for (Consumer<Frame> shader : shaders) {
        shader.accept(frame(pixel, i));
      }
    }
  }

  /** For each round, each engine's milliseconds. The engine that goes first changes each round. */
  private static List<double[]> measure(List<Consumer<Frame>> engines, Frame first) {
    // A driver compiles at the first draw. What the first full frame allocates, the median ignores.
    engines.forEach(engine -> engine.accept(first.withSize(1, 1)));
    List<double[]> rounds = new ArrayList<>();
    long start = System.nanoTime();
    while (rounds.size() < FEWEST_ROUNDS
        || (rounds.size() < MOST_ROUNDS && System.nanoTime() - start < MEASURING)) {
      Frame frame = frame(first, rounds.size());
      double[] milliseconds = new double[engines.size()];
      for (int place = 0; place < engines.size(); place++) {
        int engine = (place + rounds.size()) % engines.size();
        long before = System.nanoTime();
        engines.get(engine).accept(frame);
        milliseconds[engine] = (System.nanoTime() - before) / 1e6;
      }
      rounds.add(milliseconds);
    }
    return rounds;
  }

  private static double db(Picture a, Picture b) {
    return ImageMetrics.decibels(ImageMetrics.meanSquaredError(a, b));
  }

  private static Frame frame(Frame first, int round) {
    return first.withTime(first.time() + (round + 1) * FRAME_SECONDS);
  }

  private static double median(List<double[]> rounds, int engine) {
    double[] sorted = rounds.stream().mapToDouble(round -> round[engine]).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
