package dev.cloudloom.compiler.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies what depends on a scope with its variables replaced, within one builder. */
public final class Substitution extends Rewriter {
  private Substitution(Builder ir) {
    super(ir);
  }

  /** Whatever does not depend on the scope is shared with the original, unless it is replaced. */
  public static List<Value> of(
      Builder ir, Scope scope, List<Value> roots, Map<Value, Value> replacements) {
    Map<Value, Value> given = new HashMap<>();
    for (Value value : Walk.border(scope, roots)) {
      given.put(value, value);
    }
    given.putAll(replacements);
    return new Substitution(ir).instantiate(roots, given);
  }

  @Override
  protected Function rewrite(Function old) {
    return old;
  }
}
