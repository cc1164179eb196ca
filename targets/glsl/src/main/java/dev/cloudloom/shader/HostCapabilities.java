package dev.cloudloom.shader;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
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
 * @param varyingsLeft how many varying vectors the host leaves over when a shader reads some inputs
 * @param yUp whether a derivative in y is taken up the screen, as in OpenGL
 * @param canDiscard if not, a discarded pixel is drawn as transparent black
 */
public record HostCapabilities(
    Map<Expr, InputScope> inputs,
    Map<Parameter, String> conversions,
    ToIntFunction<Set<Expr>> varyingsLeft,
    boolean yUp,
    boolean canDiscard) {

  /** Where an input can be read. A main function passes one on to the functions that cannot. */
  public enum InputScope {
    EVERYWHERE,
    BOTH_MAIN_FUNCTIONS,
    FRAGMENT_MAIN_FUNCTION
  }

  /** Whether it is an input that the vertex stage cannot read, even if no pixel changes it. */
  public boolean isFragmentOnly(Value value) {
    return value.isLeaf() && inputs.get(value.expr()) == InputScope.FRAGMENT_MAIN_FUNCTION;
  }

  /** How many varying vectors a program may use for values of its own. */
  public int freeVaryings(List<Value> roots) {
    return varyingsLeft.applyAsInt(
        Walk.everything(roots).stream()
            .filter(value -> value.isLeaf() && inputs.containsKey(value.expr()))
            .map(Value::expr)
            .collect(Collectors.toSet()));
  }
}
