package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The parameters that values are computed from, followed through calls and carried values. */
final class Sources {
  private final Map<Value, List<Value>> feeds = new HashMap<>();

  private Sources() {}

  /** Of some values within the program that has these roots. */
  static Set<Parameter> of(List<Value> values, List<Value> roots) {
    Sources sources = new Sources();
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
        sources.feed(function.parameters(), arguments);
      } else if (value.expr() instanceof Expr.Loop loop) {
        sources.feed(loop.carried(), loop.initial());
        sources.feed(loop.carried(), loop.next());
      }
    }
    Set<Parameter> parameters = new HashSet<>();
    for (Value value : Walk.values(values, _ -> true, sources::needs)) {
      if (value.expr() instanceof Expr.Uniform(Parameter parameter)) {
        parameters.add(parameter);
      }
    }
    return parameters;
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
