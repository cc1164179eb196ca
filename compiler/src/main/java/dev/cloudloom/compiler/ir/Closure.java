package dev.cloudloom.compiler.ir;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A function made from values that also read their surroundings, as a field does. What they read
 * from outside becomes further arguments, computed once by the caller.
 *
 * @param variables those of the original scope that the results read, in order
 */
public record Closure(Function function, List<Value> variables, List<Value> captured) {

  /** Turns results computed from a scope's variables into a function of them. */
  public static Closure of(Builder ir, String name, String doc, Scope scope, List<Value> results) {
    Set<Value> inside = new HashSet<>(Walk.inside(scope, results));
    List<Value> variables = scope.variables().stream().filter(inside::contains).toList();
    List<Value> captured =
        Walk.border(scope, results).stream()
            .filter(value -> value.literal() == null && !(value.type() instanceof Type.Image))
            .toList();

    Scope own = new Scope();
    Map<Value, Value> parameters = new HashMap<>();
    for (Value variable : variables) {
      parameters.put(variable, ir.variable(own, requireNonNull(variable.name()), variable.type()));
    }
    for (Value value : captured) {
      parameters.put(value, ir.variable(own, nameOf(value), value.type()));
    }
    List<Value> body = Substitution.of(ir, scope, results, parameters);
    return new Closure(ir.function(name, doc, own, body), variables, captured);
  }

  /**
   * The results of a call.
   *
   * @param argument gives the value for each of {@link #variables}
   */
  public List<Value> call(Builder ir, UnaryOperator<Value> argument) {
    List<Value> arguments = new ArrayList<>(variables);
    arguments.replaceAll(argument);
    arguments.addAll(captured);
    return ir.results(ir.call(function, arguments));
  }

  private static String nameOf(Value value) {
    return switch (value.expr()) {
      case Expr.Input(Builtin builtin) -> builtin.word();
      case Expr.Uniform(Parameter parameter) -> parameter.name();
      default -> requireNonNullElse(value.name(), "value");
    };
  }
}
