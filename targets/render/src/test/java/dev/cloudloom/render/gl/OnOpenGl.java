package dev.cloudloom.render.gl;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.nodes.StandardLibrary;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;

/**
 * Tests that need OpenGL. Without it they fail if {@code CI} is true, and are otherwise skipped.
 */
abstract class OnOpenGl {
  @BeforeAll
  static void requireOpenGl() {
    try {
      GlContext.open(1).close();
    } catch (InputException none) {
      if (Boolean.parseBoolean(System.getenv("CI"))) {
        throw none;
      }
      abort(none.getMessage());
    }
  }

  static Program graph(String text) {
    return new Compiler(new StandardLibrary(), new AssetFiles())
        .compile(new Source("test.cloud", "cloudloom 1\n" + text), Path.of("."), Overrides.NONE);
  }

  static Source shader(String text) {
    return new Source("hand.frag", text);
  }
}
