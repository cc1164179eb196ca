package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declaration outside the main functions, which a shader includes only if something needs it.
 *
 * <p>Nothing reads a host's text to find that out. Each piece of text comes with the names of the
 * parts that it mentions: its <em>needs</em>. A name there that is no part's is taken to be the
 * engine's own, such as three.js's {@code viewMatrix}, and needs no declaration.
 */
public sealed interface ShaderPart {
  String name();

  /** What must be declared before it. */
  default List<String> needs() {
    return List.of();
  }

  /** A uniform, with its comment. */
  record Uniform(String name, String text, boolean sampler) implements ShaderPart {
    /** One that is no sampler. */
    public Uniform(String name, String text) {
      this(name, text, false);
    }
  }

  /** A function or a constant, with its comment. */
  record Definition(String name, String text, List<String> needs) implements ShaderPart {
    public Definition(String name, String text, String... needs) {
      this(name, text, List.of(needs));
    }
  }

  /**
   * What the vertex stage hands to the fragment stage.
   *
   * @param value what to assign to it, or null if the tree's vertex stage does
   * @param doc empty when there is none
   */
  record Varying(String name, Type type, boolean flat, @Nullable Snippet value, String doc)
      implements ShaderPart {
    public static Varying smooth(String name, Type type, String value, String... needs) {
      return new Varying(name, type, false, Snippet.of(value, needs), "");
    }

    public static Varying flat(String name, Type type, String value, String... needs) {
      return new Varying(name, type, true, Snippet.of(value, needs), "");
    }
  }
}
