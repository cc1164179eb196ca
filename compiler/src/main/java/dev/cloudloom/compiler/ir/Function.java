package dev.cloudloom.compiler.ir;

import java.util.List;

/** Results computed from parameters. Like a value, it is equal only to itself. */
public final class Function {
  private final String name;
  private final String doc;
  private final Scope scope;
  private final List<Value> results;
  private final List<Value> body;

  Function(String name, String doc, Scope scope, List<Value> results) {
    this.name = name;
    this.doc = doc;
    this.scope = scope;
    this.results = List.copyOf(results);
    this.body = Walk.values(results);
  }

  /** The node or binding that it came from; not unique. */
  public String name() {
    return name;
  }

  /** Empty when there is none. */
  public String doc() {
    return doc;
  }

  public Scope scope() {
    return scope;
  }

  public List<Value> parameters() {
    return scope.variables();
  }

  public List<Value> results() {
    return results;
  }

  /** All that the results reach, in dependency order. */
  public List<Value> body() {
    return body;
  }

  @Override
  public String toString() {
    return name;
  }
}
