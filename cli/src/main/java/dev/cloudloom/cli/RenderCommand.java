package dev.cloudloom.cli;

import dev.cloudloom.assets.Png;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.export.OutputFiles;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "render",
    description = "Draw a graph into a PNG file.",
    sortOptions = false,
    sortSynopsis = false)
final class RenderCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A .cloud file with a graph.")
  Path file;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT.png",
      description = "The file to write.")
  Path output;

  @Option(names = "--time", paramLabel = "SECONDS", description = "The moment to draw. Default: 0.")
  float time;

  @Option(
      names = "--engine",
      paramLabel = "ENGINE",
      description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  Engine engine = Engine.CPU;

  @Mixin FrameOptions drawing;
  @Mixin GraphOptions graph;

  @Override
  public void run() {
    if (!output.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
      throw new ParameterException(
          spec.commandLine(), "the picture is a PNG, so `" + output + "` must end in .png");
    }
    if (!Float.isFinite(time)) {
      throw new ParameterException(spec.commandLine(), "--time must be a finite number of seconds");
    }
    Program program = Graphs.compiler().compile(file, graph.overrides());
    try (Renderer renderer = engine.open(program, drawing.threads)) {
      Picture picture = renderer.draw(drawing.frame(program).withTime(time));
      OutputFiles.write(
          Map.of(output, Png.encode(picture.width(), picture.height(), picture.argb())));
    }
  }
}
