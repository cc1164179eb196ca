package dev.cloudloom.compiler.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of the IR: results computed from parameters. Like a value, it is equal only to itself.
 */
public final class Function {
  private final String name;
  private final String doc;
  private final Scope scope;
  private final List<Value> results;
  private final ValueList body;
  private @Nullable List<Value> inside;

  final List<Type> parameterTypes;
  final Type resultType;

  Function(String name, String doc, Scope scope, List<Value> results) {
    this.name = name;
    this.doc = doc;
    this.scope = scope;
    this.results = ValueList.copyOf(results);
    this.body = Walk.values(this.results);
    this.parameterTypes = Builder.types(scope.variables());
    this.resultType = new Type.Tuple(Builder.types(results));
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
  public ValueList body() {
    return body;
  }

  /** What each call computes anew: the part of the body that is {@link Walk#inside} its scope. */
  public List<Value> inside() {
    List<Value> known = inside;
    if (known == null) {
      inside = known = Walk.inside(scope, results);
    }
    return known;
  }

  @Override
  public String toString() {
    return name;
  }
}
