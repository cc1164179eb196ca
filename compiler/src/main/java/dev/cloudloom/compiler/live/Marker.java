package dev.cloudloom.compiler.live;

import static java.util.Locale.ROOT;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;

/**
 * How a graph's schedule is written in its IR: as calls of functions that return their first
 * argument. Whatever ignores them computes the exact picture, and inlining removes them.
 */
public enum Marker {
  /** The arguments are the inputs of a {@code cache} node. */
  CACHE,
  /** The same for a colour, whose alpha must weight it when it is filtered. */
  CACHE_COLOR,
  /** A cache's distance, then its result. */
  CACHED_DISTANCE,

  /** A read of a {@code buffer}: its exact value, one texel, and the node's other inputs. */
  BUFFER,
  /** An exact value, then a quicker one that is close enough for a keyframe. */
  QUICKER_IN_CACHE,
  /**
   * Where a {@code cache_map} is read. In its keyframe or a buffer's, that is the place of each
   * texel.
   */
  MAP_PLACE;

  /** No node has such a doc, since it starts with a space. */
  private static final String DOC = " Marks a value for the live picture.";

  /** The function to call with these arguments. */
  public Function function(Builder ir, List<Value> arguments) {
    Scope scope = new Scope();
    arguments.forEach(argument -> ir.variable(scope, "marked", argument.type()));
    return ir.function(name().toLowerCase(ROOT), DOC, scope, scope.variables().subList(0, 1));
  }

  /** Whether a function is one of the markers, whose calls must stay for the live plan to find. */
  public static boolean isMarker(Function function) {
    return function.doc().equals(DOC);
  }

  public boolean isCalledBy(Value value) {
    return value.expr() instanceof Expr.Call(Function function, _)
        && isMarker(function)
        && function.name().equalsIgnoreCase(name());
  }
}
