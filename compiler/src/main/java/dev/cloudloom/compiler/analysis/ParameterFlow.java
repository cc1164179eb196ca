package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What values are computed from, followed through calls and carried values. */
public final class ParameterFlow {
  private final Map<Value, List<Value>> feeds = new HashMap<>();

  /** For the values of the program that has these roots. */
  public ParameterFlow(List<Value> roots) {
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
        feed(function.parameters(), arguments);
      } else if (value.expr() instanceof Expr.Loop loop) {
        feed(loop.carried(), loop.initial());
        feed(loop.carried(), loop.next());
      }
    }
  }

  public boolean readsPixel(Value value) {
    return Walk.values(List.of(value), _ -> true, this::needs).stream()
        .anyMatch(v -> v.expr() instanceof Expr.Input input && !input.builtin().rate().isUniform());
  }

  /** The parameters that any of the values depends on. */
  public Set<Parameter> of(List<Value> values) {
    Set<Parameter> parameters = new HashSet<>();
    for (Value value : Walk.values(values, _ -> true, this::needs)) {
      if (value.expr() instanceof Expr.Uniform(Parameter parameter)) {
        parameters.add(parameter);
      }
    }
    return parameters;
  }

  /** The operations that may have given a value its numbers, once calls and loops are opened. */
  public List<Value> producers(Value value) {
    return Walk.values(List.of(value), _ -> true, v -> passesOn(v) ? needs(v) : List.of()).stream()
        .filter(v -> !passesOn(v))
        .toList();
  }

  private static boolean passesOn(Value value) {
    return !(value.expr() instanceof Expr.Apply) || value.is(Op.NEG) || value.is(Op.SELECT);
  }

  private void feed(List<Value> variables, List<Value> values) {
    for (int i = 0; i < variables.size(); i++) {
      feeds.computeIfAbsent(variables.get(i), _ -> new ArrayList<>()).add(values.get(i));
    }
  }

  private List<Value> needs(Value value) {
    return value.expr() instanceof Expr.Call call
        ? call.function().results()
        : feeds.getOrDefault(value, value.operands());
  }
}
