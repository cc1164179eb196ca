package dev.cloudloom.shader;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * What the shader passes and the tree must know of the engine that will run a shader.
 *
 * @param inputs where each thing that the host supplies can be read: the built-ins of the graph's
 *     kind, and the sprite's texture
 * @param conversions for each colour that arrives in another colour space than the graph's, the
 *     name of the host's helper function that converts it
 * @param freeVaryings how many varying vectors the host leaves over when a shader reads some inputs
 * @param yUp whether a derivative in y is taken up the screen, as in OpenGL
 * @param canDiscard if not, a discarded pixel is drawn as transparent black
 */
public record HostCapabilities(
    Map<Expr, Visibility> inputs,
    Map<Parameter, String> conversions,
    ToIntFunction<Set<Expr>> freeVaryings,
    boolean yUp,
    boolean canDiscard) {

  /** Where an input can be read. A main function passes one on to the functions that cannot. */
  public enum Visibility {
    EVERYWHERE,
    BOTH_MAIN_FUNCTIONS,
    FRAGMENT_MAIN_FUNCTION
  }

  /** The inputs that the vertex stage cannot read, even if they are the same for every pixel. */
  public Set<Expr> fragmentOnly() {
    return inputs.keySet().stream()
        .filter(input -> inputs.get(input) == Visibility.FRAGMENT_MAIN_FUNCTION)
        .collect(Collectors.toSet());
  }
}
