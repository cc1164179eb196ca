package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.ir.Expr;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the printer must know of an engine.
 *
 * @param reserved words that nothing may be called; the names of the parts are added to them
 * @param attributes words that only local variables may be called
 * @param varyings how many vectors may pass between the stages, those among the parts included
 * @param yUp whether the engine's {@code dFdy} looks up the screen
 * @param readings for each built-in of the graph's kind, and for the sprite's texture
 * @param parts what the readings may mention, each after those that it mentions. A graph in linear
 *     light needs one called {@link #LINEAR_COLOR}.
 */
public record Profile(
    Predicate<String> reserved,
    Set<String> attributes,
    int varyings,
    boolean yUp,
    Map<Expr, Reading> readings,
    List<Part> parts) {

  /** The function that takes a colour uniform to linear light. */
  public static final String LINEAR_COLOR = "linear_color";

  /**
   * How a shader gets at something that its engine supplies.
   *
   * @param vertex null where the vertex stage cannot
   * @param global whether any function may use the text. If not, the stage's main function reads it
   *     and hands it on.
   */
  public record Reading(String fragment, @Nullable String vertex, boolean global) {
    public static Reading anywhere(String text) {
      return new Reading(text, text, true);
    }

    public static Reading inMain(String text) {
      return new Reading(text, text, false);
    }

    public static Reading perPixel(String text) {
      return new Reading(text, null, false);
    }
  }
}
