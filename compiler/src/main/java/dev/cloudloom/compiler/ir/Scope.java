package dev.cloudloom.compiler.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The variables of one loop or function. {@link Builder#variable} adds them. */
public final class Scope {
  private final List<Value> variables = new ArrayList<>();

  public List<Value> variables() {
    return Collections.unmodifiableList(variables);
  }

  void add(Value variable) {
    variables.add(variable);
  }
}
