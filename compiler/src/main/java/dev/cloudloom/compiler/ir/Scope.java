package dev.cloudloom.compiler.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The variables of one loop or function. {@link Builder#variable} adds them. */
public final class Scope {
  /** The free scopes of every closed value. */
  static final Set<Scope> NONE = Set.of();

  private final List<Value> variables = new ArrayList<>();
  private final Set<Scope> alone = Set.of(this);
  private final List<Value> view = Collections.unmodifiableList(variables);

  public List<Value> variables() {
    return view;
  }

  void add(Value variable) {
    variables.add(variable);
  }

  /** See {@link Value#freeScopes}. Most values share an operand's set, so few are ever made. */
  @SuppressWarnings("ReferenceEquality")
  static Set<Scope> freeIn(Expr expr, ValueList operands) {
    if (expr instanceof Expr.Variable variable) {
      return variable.scope().alone;
    }
    Set<Scope> free = NONE;
    for (Value operand : operands.array) {
      Set<Scope> more = operand.freeScopes();
      if (more == free || operand.isClosed()) {
        continue;
      }
      if (free == NONE || more.containsAll(free)) {
        free = more;
      } else if (!free.containsAll(more)) {
        Set<Scope> both = new HashSet<>(free);
        both.addAll(more);
        free = Set.copyOf(both);
      }
    }
    if (expr instanceof Expr.Loop loop) {
      Set<Scope> outer = new HashSet<>(free);
      outer.remove(loop.scope());
      return outer.isEmpty() ? NONE : Set.copyOf(outer);
    }
    return free;
  }
}
