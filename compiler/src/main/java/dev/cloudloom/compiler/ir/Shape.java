package dev.cloudloom.compiler.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a loop or function computes, whichever scope holds its variables. Two with equal shapes are
 * interchangeable, which is how equal specialisations come to be shared.
 */
record Shape(List<Object> tokens) {
  static Shape of(Object head, Scope scope, List<Value> roots) {
    List<Object> tokens = new ArrayList<>(List.of(head));
    for (Value variable : scope.variables()) {
      tokens.add(variable.type());
    }
    // Values inside are written as numbers in order of appearance, those outside as themselves.
    Map<Object, Object> numbers = new HashMap<>(Map.of(scope, 0));
    for (Value value : Walk.inside(scope, roots)) {
      tokens.add(value.type());
      tokens.add(
          switch (value.expr()) {
            case Expr.Variable(Scope owner, int slot) -> List.of(number(owner, numbers), slot);
            case Expr.Loop loop -> List.of(number(loop.scope(), numbers), loop.limit(), "loop");
            case Expr.Apply apply -> apply.op();
            case Expr.Call call -> call.function();
            case Expr.Swizzle swizzle -> List.of(swizzle.components());
            case Expr.Result result -> List.of(result.slot());
            case Expr.Construct _, Expr.Element _ -> value.expr().getClass();
            case Expr.Constant _, Expr.Input _, Expr.Uniform _ -> value;
          });
      tokens.add(references(value.operands(), numbers));
      number(value, numbers);
    }
    tokens.add(references(roots, numbers));
    return new Shape(tokens);
  }

  private static Object number(Object thing, Map<Object, Object> numbers) {
    int next = numbers.size();
    return numbers.computeIfAbsent(thing, _ -> next);
  }

  private static List<Object> references(List<Value> values, Map<Object, Object> numbers) {
    List<Object> references = new ArrayList<>();
    for (Value value : values) {
      references.add(numbers.getOrDefault(value, value));
    }
    return references;
  }
}
