package dev.cloudloom.cli;

import com.google.gson.JsonObject;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.live.LiveRenderer;
import dev.cloudloom.render.score.CameraMotion;
import dev.cloudloom.render.score.LiveScore;
import dev.cloudloom.render.score.LiveTimes;
import dev.cloudloom.render.score.LiveWork;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.IntFunction;

/** What {@code bench --live} adds to a benchmark. */
record LiveBenchmark(
    CameraMotion motion, LiveTimes cpu, LiveTimes gl, LiveScore score, LiveWork work) {

  static LiveBenchmark run(
      Program program, Frame start, int threads, CameraMotion motion, double quality) {
    IntFunction<Frame> frames = motion.frames(program, start);
    LiveTimes cpu = LiveTimes.of(program, Engine.CPU, threads, frames, quality);
    LiveTimes gl = LiveTimes.of(program, Engine.GL, threads, frames, quality);
    // The score is not timed, so it may use every processor.
    int all = Runtime.getRuntime().availableProcessors();
    try (LiveRenderer live = Engine.CPU.openLive(program, all);
        Renderer exact = Engine.CPU.open(program, all)) {
      live.setQuality(quality);
      return new LiveBenchmark(
          motion,
          cpu,
          gl,
          LiveScore.of(program, live, exact, frames),
          LiveWork.of(program, frames, quality));
    }
  }

  void addTo(JsonObject json) {
    json.addProperty("live_motion", motion.toString());
    json.addProperty("live_gl_ms", gl.meanMs());
    json.addProperty("live_worst_ms", gl.worstMs());
    json.addProperty("live_first_ms", gl.firstMs());
    json.addProperty("live_cpu_ms", cpu.meanMs());
    json.addProperty("live_cpu_worst_ms", cpu.worstMs());
    json.addProperty("live_cpu_first_ms", cpu.firstMs());
    json.addProperty("live_db", score.db());
    json.addProperty("live_first_db", score.firstDb());
    json.addProperty("live_2s_db", score.sharpenedDb());
    json.addProperty("live_edges", score.edges());
    json.addProperty("live_flicker", score.flicker());
    json.addProperty("live_buffer_bytes", work.bufferBytes());
    json.addProperty("live_rays", Math.round(work.texels()));
    json.addProperty("live_first_rays", work.firstTexels());
    json.addProperty("live_iterations", Math.round(work.live().iterations()));
    json.addProperty("live_texture_reads", Math.round(work.live().textureReads()));
    json.addProperty("iterations", Math.round(work.exact().iterations()));
    json.addProperty("texture_reads", Math.round(work.exact().textureReads()));
  }

  /** The times are those of the exact picture. */
  void print(PrintWriter out, double cpuMs, double glMs) {
    out.println("live, " + motion + (work.bufferBytes() == 0 ? "; the graph has no cache" : ""));
    print(out, "cpu", cpu, cpuMs);
    print(out, "gl", gl, glMs);
    out.printf(
        Locale.ROOT,
        "  picture %9.1f dB  edges %.2f, flicker %.2f; first frame %.1f dB, after 2 s %.1f dB%n",
        score.db(),
        score.edges(),
        score.flicker(),
        score.firstDb(),
        score.sharpenedDb());
    out.printf(
        Locale.ROOT,
        "  a frame %,9.0f rays, %,.0f loop iterations (exact: %,.0f), %,.0f texture reads (exact: %,.0f)%n",
        work.texels(),
        work.live().iterations(),
        work.exact().iterations(),
        work.live().textureReads(),
        work.exact().textureReads());
    out.printf(Locale.ROOT, "  buffers %9.1f MB%n", work.bufferBytes() / 1e6);
  }

  private static void print(PrintWriter out, String engine, LiveTimes times, double exactMs) {
    out.printf(
        Locale.ROOT,
        "  %-8s%9.2f ms  %.1fx the speed of exact; slowest in fifty %.2f ms, first %.2f ms%n",
        engine,
        times.meanMs(),
        exactMs / times.meanMs(),
        times.worstMs(),
        times.firstMs());
  }
}
