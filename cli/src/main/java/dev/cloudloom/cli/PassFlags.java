package dev.cloudloom.cli;

import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.grammar.Suggestions;
import dev.cloudloom.kernel.KernelPipeline;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that turn optimisations off. */
final class PassFlags {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--skip-pass",
      paramLabel = "NAME",
      description = "Leave out one of the optimisations that `explain` lists.")
  List<String> skipped = new ArrayList<>();

  @Option(
      names = {"--no-optimise", "--no-optimize"},
      description = "Leave out every optimisation.")
  boolean none;

  /** Any target's optimisation may be named, so that one command line serves them all. */
  PassOptions options() {
    skipped.forEach(this::requireOptimisation);
    return new PassOptions(!none, skipped);
  }

  private void requireOptimisation(String name) {
    List<Pass<?>> passes =
        Stream.of(
                ShaderPipeline.passes(),
                KernelPipeline.PICTURE.passes(),
                KernelPipeline.QUERY.passes())
            .flatMap(List::stream)
            .toList();
    List<String> optional =
        passes.stream().filter(pass -> !pass.required()).map(Pass::name).toList();
    if (!optional.contains(name)) {
      boolean required = passes.stream().anyMatch(pass -> pass.name().equals(name));
      throw new ParameterException(
          spec.commandLine(),
          required
              ? "`" + name + "` cannot be skipped: it is no optimisation, and the target needs it"
              : "no pass `" + name + "`" + Suggestions.didYouMean(name, optional));
    }
  }
}
