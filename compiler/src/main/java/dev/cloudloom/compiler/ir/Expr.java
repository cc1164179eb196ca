package dev.cloudloom.compiler.ir;

import java.util.ArrayList;
import java.util.List;

/** How a value is computed from other values. Equal expressions are the same value. */
public sealed interface Expr {
  /** Every value that this reads. Those of a loop's body come last. */
  default List<Value> operands() {
    return ValueList.EMPTY;
  }

  record Constant(Literal literal) implements Expr {}

  record Input(Builtin builtin) implements Expr {}

  record Uniform(Parameter parameter) implements Expr {}

  /** A function's parameter, or a loop's counter or carried value. */
  record Variable(Scope scope, int slot) implements Expr {}

  record Apply(Op op, List<Value> operands) implements Expr {}

  /**
   * A vector from scalars and vectors, or from one scalar for all its components; a matrix from
   * columns; an array from elements. A tuple from its members exists only within a pass.
   */
  record Construct(Type type, List<Value> operands) implements Expr {}

  /** Components of a vector, in a new order. */
  record Swizzle(Value vector, List<Integer> components) implements Expr {
    @Override
    public List<Value> operands() {
      return new ValueList(vector);
    }
  }

  /** A component, column or element, by an {@code int} that must be in range. */
  record Element(Value whole, Value index) implements Expr {
    @Override
    public List<Value> operands() {
      return new ValueList(whole, index);
    }
  }

  /**
   * Runs {@code count} iterations (none if it is negative), or stops after the iteration in which
   * {@code until} holds. The scope has the counter, then the carried values. The results are the
   * last {@code next} values, then for each {@code collected} value an array of {@code limit}
   * elements: what it was in each iteration.
   *
   * @param limit at least {@code count}; or {@link #UNBOUNDED}, until a bound has been proved
   */
  record Loop(
      Scope scope,
      Value count,
      int limit,
      List<Value> initial,
      List<Value> next,
      Value until,
      List<Value> collected)
      implements Expr {
    public static final int UNBOUNDED = -1;

    /** A loop that collects nothing, from its {@link #body}. */
    public static Loop of(
        Scope scope, Value count, int limit, List<Value> initial, List<Value> body) {
      List<Value> next = List.copyOf(body.subList(0, initial.size()));
      return new Loop(scope, count, limit, initial, next, body.getLast(), List.of());
    }

    public Value counter() {
      return scope.variables().getFirst();
    }

    public List<Value> carried() {
      return scope.variables().subList(1, scope.variables().size());
    }

    public boolean leavesEarly() {
      return !until.isAll(0);
    }

    public Loop withLimit(int limit) {
      return new Loop(scope, count, limit, initial, next, until, collected);
    }

    /** What each iteration computes. */
    public List<Value> body() {
      List<Value> body = new ArrayList<>(next);
      body.addAll(collected);
      body.add(until);
      return body;
    }

    @Override
    public List<Value> operands() {
      List<Value> operands = new ArrayList<>(List.of(count));
      operands.addAll(initial);
      operands.addAll(body());
      return operands;
    }
  }

  record Call(Function function, List<Value> operands) implements Expr {}

  /** One result of a loop or a call. */
  record Result(Value tuple, int slot) implements Expr {
    @Override
    public List<Value> operands() {
      return new ValueList(tuple);
    }
  }
}
