package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the printer must know of an engine.
 *
 * @param reserved words that nothing may be called, beyond the dialect's and the parts' names
 * @param attributes words that only local variables may be called
 * @param varyings how many vectors may pass between the stages, those among the parts included
 * @param readings for each built-in of the graph's kind, and for the sprite's texture
 * @param conversions for each colour that arrives in another space than the graph's, the part that
 *     converts it
 * @param parts what readings and conversions mention, each after those that it mentions
 */
public record Profile(
    Dialect dialect,
    Predicate<String> reserved,
    Set<String> attributes,
    int varyings,
    Map<Expr, Reading> readings,
    Map<Parameter, String> conversions,
    List<Part> parts) {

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
