package dev.cloudloom.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.Bench;
import dev.cloudloom.render.score.CameraMotion;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "bench",
    description =
        "Time a graph's kernel and its exported shader, and perhaps a shader of your own.",
    sortOptions = false,
    sortSynopsis = false)
final class BenchCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A .cloud file with a graph.")
  Path file;

  @Option(
      names = "--against",
      paramLabel = "SHADER",
      description = "A GLSL 330 or Shadertoy shader of the same picture.")
  @Nullable Path against;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Option(
      names = "--motion",
      paramLabel = "MOTION",
      description = "With --live, the camera is ${COMPLETION-CANDIDATES}. Default: roaming.")
  @Nullable CameraMotion motion;

  @Mixin LiveOptions live;
  @Mixin FrameOptions drawing;
  @Mixin GraphOptions graph;
  @Mixin PassFlags passes;

  @Override
  public void run() {
    double quality = live.quality();
    if (motion != null && quality == 0) {
      throw new ParameterException(spec.commandLine(), "--motion goes with --live");
    }
    Source shader = against == null ? null : InputFiles.source(against);
    Program program = Graphs.compiler().compile(file, graph.overrides()).with(passes.options());
    Frame frame = drawing.frame(program);
    Bench.Result result = Bench.run(program, frame, drawing.threads, shader);
    LiveBenchmark played =
        quality == 0
            ? null
            : LiveBenchmark.run(
                program,
                frame,
                drawing.threads,
                motion == null ? CameraMotion.ROAMING : motion,
                quality);
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(json(result, played));
      return;
    }
    out.printf(
        Locale.ROOT,
        "%s at %dx%d, threads: %d, GL: %s%n",
        program.name(),
        frame.width(),
        frame.height(),
        drawing.threads,
        result.glRenderer());
    Double againstMs = result.againstMs();
    row(out, "cpu", result.cpuMs(), againstMs);
    row(out, "gl", result.glMs(), againstMs);
    if (againstMs != null) {
      row(out, "against", againstMs, null);
    }
    if (played != null) {
      played.print(out, result.cpuMs(), result.glMs());
    }
  }

  private static void row(PrintWriter out, String engine, double ms, @Nullable Double againstMs) {
    String ratio =
        againstMs == null
            ? ""
            : String.format(Locale.ROOT, "  %.2fx the speed of the given shader", againstMs / ms);
    out.printf(Locale.ROOT, "  %-8s%9.2f ms%s%n", engine, ms, ratio);
  }

  private static String json(Bench.Result result, @Nullable LiveBenchmark played) {
    var object = new JsonObject();
    object.addProperty("cpu_ms", result.cpuMs());
    object.addProperty("gl_ms", result.glMs());
    object.addProperty("against_ms", result.againstMs());
    object.addProperty("gl_renderer", result.glRenderer());
    if (played != null) {
      played.addTo(object);
    }
    return JsonOutput.of(new GsonBuilder().serializeNulls(), object);
  }
}
