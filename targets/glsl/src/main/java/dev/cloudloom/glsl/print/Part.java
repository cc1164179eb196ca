package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.ir.Type;
import org.jspecify.annotations.Nullable;

/** Something outside the main functions, which a shader includes only if it mentions its name. */
public sealed interface Part {
  String name();

  /** A uniform, with its comment. */
  record Uniform(String name, String text) implements Part {}

  /** A function or a constant, with its comment. */
  record Definition(String name, String text) implements Part {}

  /**
   * What the vertex stage hands to the fragment stage.
   *
   * @param value what to assign to it, or null if the translated statements do
   * @param doc empty when there is none
   */
  record Varying(String name, Type type, boolean flat, @Nullable String value, String doc)
      implements Part {
    public static Varying smooth(String name, Type type, String value) {
      return new Varying(name, type, false, value, "");
    }

    public static Varying flat(String name, Type type, String value) {
      return new Varying(name, type, true, value, "");
    }
  }
}
