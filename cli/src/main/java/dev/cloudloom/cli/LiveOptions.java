package dev.cloudloom.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options for drawing a graph as a game does, with its caches. */
final class LiveOptions {
  private static final double BEST_QUALITY = 4;

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--live",
      description = "Draw frames in order, with the graph's caches, as a game does.")
  boolean live;

  @Option(
      names = "--quality",
      paramLabel = "Q",
      description = "With --live: scales both sides of the caches' images. Default: 1.")
  @Nullable Double quality;

  /** Checks the options. 0 stands for the exact picture. */
  double quality() {
    if (quality == null) {
      return live ? 1 : 0;
    }
    if (!live) {
      throw new ParameterException(spec.commandLine(), "--quality goes with --live");
    }
    if (!(quality > 0 && quality <= BEST_QUALITY)) {
      throw new ParameterException(
          spec.commandLine(),
          "--quality must be above 0 and at most 4; for the exact picture, leave out --live");
    }
    return quality;
  }
}
