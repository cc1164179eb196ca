package dev.cloudloom.compiler.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The key by which a builder finds an equal loop or function. Two keys are equal if the bodies
 * differ only in which scope holds their variables, which is alpha-equivalence.
 *
 * @param head a function's name or a loop's limit
 */
record StructuralKey(Object head, Scope scope, List<Value> roots) {
  StructuralKey {
    roots = ValueList.copyOf(roots);
  }

  /** A hash of a value that reads variables, the same whichever scopes hold them. */
  static int structuralHash(Object head, ValueList operands) {
    int hash =
        head instanceof Expr.Variable variable
            ? variable.slot()
            : head instanceof StructuralKey ? -1 : head.hashCode();
    return mixed(hash, operands);
  }

  private static int mixed(int hash, ValueList values) {
    for (Value value : values.array) {
      hash = Integer.rotateLeft(hash * 0x9e3779b1, 13) + value.structuralHash;
    }
    return hash;
  }

  /** Needs no walk of the body. Only keys with equal hashes are compared in full. */
  @Override
  public int hashCode() {
    return mixed(head.hashCode(), ValueList.copyOf(roots));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof StructuralKey that && tokens().equals(that.tokens());
  }

  private List<Object> tokens() {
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
    return tokens;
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
