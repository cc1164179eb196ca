package dev.cloudloom.cli;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.export.LineEnds;
import dev.cloudloom.export.NewGraphs;
import dev.cloudloom.export.OutputFiles;
import dev.cloudloom.export.SampleGraphs;
import dev.cloudloom.fit.Fit;
import dev.cloudloom.fit.FittedPreset;
import dev.cloudloom.fit.Fitter;
import dev.cloudloom.fit.ReferencePicture;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.Suggestions;
import dev.cloudloom.graph.DefinitionId;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.edit.PresetEdits;
import dev.cloudloom.render.cpu.CpuRenderer;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "fit",
    description = "Search a graph's parameters and the sun for the look of a picture.",
    sortOptions = false,
    sortSynopsis = false)
final class FitCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "FILE",
      converter = GraphFileConverter.class,
      description = "A .cloud file with a graph, or a sample's name.")
  Path file;

  @Parameters(
      index = "1",
      paramLabel = "PICTURE",
      description = "A photograph or painting, as PNG or JPEG.")
  Path picture;

  @Option(
      names = "--save",
      paramLabel = "PRESET",
      description = "Save the result in FILE as this preset. Otherwise it is only printed.")
  @Nullable String preset;

  @Option(names = "--force", description = "Replace a preset of that name.")
  boolean force;

  @Option(
      names = "--mask",
      paramLabel = "MASK",
      description =
          "Compare only part of the picture: where an image is white, or LEFT,TOP,RIGHT,BOTTOM from 0 to 1.")
  @Nullable String mask;

  @Option(
      names = "--keep",
      paramLabel = "NAME",
      description = "Leave a parameter, sun_direction or sun_color alone, as --set does too.")
  List<String> kept = new ArrayList<>();

  @Option(
      names = "--evaluations",
      paramLabel = "N",
      description = "How many frames the search draws. Default: ${DEFAULT-VALUE}.")
  int evaluations = Fitter.USUAL_EVALUATIONS;

  @Mixin GraphOptions graph;
  @Mixin FrameOptions drawing;

  @Override
  public void run() {
    if (evaluations < 1) {
      throw new ParameterException(spec.commandLine(), "--evaluations must be at least 1");
    }
    if (preset != null && isSampleByName()) {
      throw new InputException(
          "--save changes its file, and this is a sample; save a copy of it from `cloudloom edit "
              + NewGraphs.stem(String.valueOf(file.getFileName()))
              + "`, or leave --save out to print the result");
    }
    Compiler compiler = Graphs.compiler();
    Source source = InputFiles.source(file);
    Overrides overrides = graph.overrides();
    Program program = compiler.compile(source, folder(), overrides);
    Program plain =
        overrides.equals(Overrides.NONE)
            ? program
            : compiler.compile(source, folder(), Overrides.NONE);
    GraphModel model = model(compiler, source);
    var fitter =
        new Fitter(program, drawing.frame(program), reference(), keptNames(program, overrides));
    Map<String, String> started =
        FittedPreset.startingTexts(model, plain, overrides.presets(), program.defaults());
    String name = preset;
    if (name == null) {
      print(FittedPreset.of(program, started, search(fitter, program)));
      return;
    }
    requireFree(model, name.strip());
    // This refuses a bad name now, and not after the search.
    var _ = new FittedPreset("", new LinkedHashMap<>()).savedIn(model, name.strip());
    OutputFiles.write(
        file,
        () -> {
          FittedPreset found = FittedPreset.of(program, started, search(fitter, program));
          print(found);
          // The search takes minutes, in which someone may have saved the file.
          byte[] latest = InputFiles.textBytes(file);
          GraphModel now = model(compiler, InputFiles.source(file.toString(), latest));
          requireFree(now, name.strip());
          String text = found.savedIn(now, name.strip());
          compiler.check(new Source(file.toString(), text), folder());
          return LineEnds.like(latest, text);
        });
    spec.commandLine().getOut().println(file + ": saved the preset " + name);
  }

  private Path folder() {
    return file.resolveSibling("");
  }

  private GraphModel model(Compiler compiler, Source source) {
    return GraphModel.of(source, compiler.catalogue(folder()), DefinitionId.GRAPH);
  }

  private void requireFree(GraphModel model, String name) {
    if (!force && PresetEdits.names(model).contains(name)) {
      throw new InputException(
          file
              + " has a preset `"
              + name
              + "` already; choose another name, or replace it with --force");
    }
  }

  private ReferencePicture reference() {
    ReferencePicture whole = ReferencePicture.read(picture);
    if (mask == null) {
      return whole;
    } else if (!mask.matches("[-\\d., ]+")) {
      return whole.maskedBy(Path.of(mask));
    }
    String[] sides = mask.strip().split(" *, *", -1);
    if (sides.length != 4
        || !Arrays.stream(sides).allMatch(side -> side.matches("0|1|1\\.0*|0?\\.\\d+"))) {
      throw new ParameterException(
          spec.commandLine(),
          "--mask takes an image, or four numbers from 0 to 1 such as 0,0,1,0.6");
    }
    double[] edges = Arrays.stream(sides).mapToDouble(Double::parseDouble).toArray();
    return whole.within(edges[0], edges[1], edges[2], edges[3]);
  }

  private Set<String> keptNames(Program program, Overrides overrides) {
    List<String> known =
        program.defaults().values().keySet().stream().map(Parameter::name).toList();
    for (String name : kept) {
      if (!known.contains(name)) {
        throw new ParameterException(
            spec.commandLine(),
            "no parameter `" + name + "`" + Suggestions.didYouMean(name, known));
      }
    }
    Set<String> names = new HashSet<>(kept);
    overrides.assignments().forEach(assignment -> names.add(assignment.split("=", 2)[0].strip()));
    return names;
  }

  private Fit search(Fitter fitter, Program program) {
    PrintWriter err = spec.commandLine().getErr();
    int everySoMany = Math.max(100, evaluations / 10);
    try (var renderer = new CpuRenderer(program, drawing.threads)) {
      Fit fit =
          fitter.search(
              renderer,
              evaluations,
              best -> {
                if (best.evaluations() % everySoMany == 0) {
                  err.println(
                      best.evaluations()
                          + " of "
                          + evaluations
                          + " frames: "
                          + best.percentRemoved()
                          + "% closer");
                }
              });
      spec.commandLine()
          .getOut()
          .printf(
              Locale.ROOT,
              "removed %d%% of the difference, from %.4f to %.4f%n",
              fit.percentRemoved(),
              fit.before(),
              fit.after());
      return fit;
    }
  }

  private void print(FittedPreset found) {
    found
        .values()
        .forEach((name, text) -> spec.commandLine().getOut().println("  " + name + " = " + text));
  }

  private boolean isSampleByName() {
    String typed = spec.positionalParameters().getFirst().originalStringValues().getFirst();
    return new SampleGraphs(EditCommand.samples()).named(Path.of(typed)).isPresent();
  }
}
