package dev.cloudloom.samples;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.samples.engines.Shot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds and compiles the graphs that the tests draw. */
final class TestGraphs {
  static final Compiler COMPILER = Graphs.compiler();
  static final Path SAMPLES = Path.of(".");
  static final Path CONFORMANCE = Path.of("src/test/resources/conformance");

  /**
   * What the reference interpreter draws in a second or so, of a flat graph and of a marched one.
   */
  private static final int MOST_PIXELS_2D = 256 * 160;

  private static final int MOST_PIXELS_3D = 128 * 72;

  private TestGraphs() {}

  static Program sample(String name, String... assignments) {
    return COMPILER.compile(SAMPLES.resolve(name + ".cloud"), Overrides.of(assignments));
  }

  static Program compile(Source source) {
    return COMPILER.compile(source, CONFORMANCE, Overrides.NONE);
  }

  /** The defaults and every preset of each graph in a folder. */
  static List<Shot> shotsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".cloud"))
          .sorted()
          .map(file -> shot(stem(file), COMPILER.compile(file, Overrides.NONE)))
          .flatMap(shot -> shot.andPresets().stream())
          .toList();
    }
  }

  /** A program's preview, scaled down by a whole number if it is large. */
  static Shot shot(String name, Program program) {
    int width = program.preview().width();
    int height = program.preview().height();
    double most = program.kind() == Kind.CANVAS ? MOST_PIXELS_2D : MOST_PIXELS_3D;
    int scale = (int) Math.ceil(Math.sqrt(width / most * height));
    return Shot.of(name, program, width / scale, height / scale);
  }

  private static String stem(Path file) {
    return file.getFileName().toString().replace(".cloud", "");
  }
}
