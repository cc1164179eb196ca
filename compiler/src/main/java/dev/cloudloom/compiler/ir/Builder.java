package dev.cloudloom.compiler.ir;

import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes values, checking their types and returning the existing one for an expression seen before.
 * It resolves swizzles and constructions of vectors, but does no arithmetic. Operands must come
 * from the same builder. A misuse is a compiler bug, and throws {@link IllegalArgumentException}.
 */
public final class Builder {
  private final ValueTable values = new ValueTable();
  private final Map<StructuralKey, Function> functions = new HashMap<>();
  private final CanonicalVectors vectors = new CanonicalVectors(this);
  private final Object builderId = new Object();
  private int count;
  private @Nullable Span origin;

  /** Sets the origin of the values made from now on, and returns the one it replaces. */
  public @Nullable Span at(@Nullable Span span) {
    Span previous = origin;
    origin = span;
    return previous;
  }

  /** Names a computed value, replacing any name it had. Leaves keep theirs. */
  public Value name(Value value, String name) {
    if (!value.isLeaf()) {
      value.name(name);
    }
    return value;
  }

  public Value constant(Literal literal) {
    return intern(literal, new Expr.Constant(literal), literal.type());
  }

  /** A constant with this number in every component. */
  public Value constant(Type type, double number) {
    return constant(Literal.of(type, number));
  }

  public Value number(double number) {
    return constant(Type.FLOAT, number);
  }

  public Value integer(int number) {
    return constant(Type.INT, number);
  }

  public Value bool(boolean truth) {
    return constant(Type.BOOL, truth ? 1 : 0);
  }

  public Value input(Builtin builtin) {
    return intern(builtin, new Expr.Input(builtin), builtin.type());
  }

  public Value uniform(Parameter parameter) {
    return intern(parameter, new Expr.Uniform(parameter), parameter.type());
  }

  /** Adds a variable to a scope that no loop or function has taken yet. */
  public Value variable(Scope scope, String name, Type type) {
    require(!(type instanceof Type.Image || type instanceof Type.Tuple), "a variable of ", type);
    Expr expr = new Expr.Variable(scope, scope.variables().size());
    Value variable = new Value(builderId, count++, expr, expr, ValueList.EMPTY, type, origin);
    variable.name(name);
    scope.add(variable);
    return variable;
  }

  public Value apply(Op op, Value... operands) {
    return apply(op, Arrays.asList(operands));
  }

  /** Scalars among vectors are spread to their width. */
  public Value apply(Op op, List<Value> operands) {
    ValueList matched = ValueList.copyOf(operands);
    if (op.hasEqualWidths() || op == Op.SELECT) {
      matched = matchWidths(op, matched);
    }
    return intern(op, new Expr.Apply(op, matched), matched, op.resultType(types(matched)));
  }

  /** The same primitive of other operands, which are checked only if their types are new. */
  Value reapply(Value old, Op op, ValueList operands) {
    for (int i = 0; i < operands.array.length; i++) {
      if (!operands.array[i].type().equals(old.operand(i).type())) {
        return apply(op, operands);
      }
    }
    return intern(op, new Expr.Apply(op, operands), operands, old.type());
  }

  private ValueList matchWidths(Op op, ValueList operands) {
    int width = 1;
    boolean scalars = false;
    for (Value operand : operands.array) {
      if (operand.type() instanceof Type.Vector vector) {
        width = Math.max(width, vector.length());
        scalars |= vector.length() == 1;
      }
    }
    if (width == 1 || !scalars) {
      return operands;
    }
    Value[] matched = operands.array.clone();
    for (int i = op == Op.SELECT ? 1 : 0; i < matched.length; i++) {
      if (matched[i].type().isScalar()) {
        matched[i] = spread(matched[i], width);
      }
    }
    return new ValueList(matched);
  }

  /** A splat: a vector with one scalar in every component. */
  public Value spread(Value scalar, int width) {
    return construct(scalar.type().scalar().times(width), new ValueList(scalar));
  }

  /** The vector of all these components, in order. */
  public Value vector(Value... parts) {
    return vector(Arrays.asList(parts));
  }

  public Value vector(List<Value> parts) {
    int width = 0;
    for (Value part : parts) {
      width += part.type().components();
    }
    return construct(parts.getFirst().type().scalar().times(width), parts);
  }

  /** See {@link Expr.Construct}. */
  public Value construct(Type type, List<Value> parts) {
    return vectors.construct(type, ValueList.copyOf(parts));
  }

  public Value tuple(List<Value> members) {
    return construct(new Type.Tuple(types(members)), members);
  }

  public Value swizzle(Value vector, Integer... components) {
    return swizzle(vector, Arrays.asList(components));
  }

  public Value swizzle(Value vector, List<Integer> components) {
    return vectors.swizzle(vector, List.copyOf(components));
  }

  public Value element(Value whole, int index) {
    return element(whole, integer(index));
  }

  public Value element(Value whole, Value index) {
    require(index.type().equals(Type.INT), "an index of ", index);
    return vectors.element(whole, index);
  }

  /** A vector's components, a matrix's columns or an array's elements. */
  public List<Value> elements(Value whole) {
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < whole.type().length(); i++) {
      elements.add(element(whole, i));
    }
    return elements;
  }

  /** A function of a value, or the array of that function of each of an array's elements. */
  public Value mapItems(Value value, UnaryOperator<Value> function) {
    return value.type() instanceof Type.Array
        ? construct(value.type(), elements(value).stream().map(function).toList())
        : function.apply(value);
  }

  /** The tuple of a loop's results. The caller must ensure that the count is within the limit. */
  public Value loop(Expr.Loop loop) {
    List<Type> results = new ArrayList<>(types(loop.initial()));
    require(
        loop.counter().type().equals(Type.INT)
            && loop.count().type().equals(Type.INT)
            && loop.until().type().equals(Type.BOOL)
            && types(loop.carried()).equals(results)
            && types(loop.next()).equals(results),
        "a loop of ",
        loop);
    for (Value collected : loop.collected()) {
      results.add(new Type.Array((Type.Vector) collected.type(), loop.limit()));
    }
    StructuralKey key = new StructuralKey(loop.limit(), loop.scope(), loop.operands());
    return intern(key, loop, new Type.Tuple(results));
  }

  /** The results may read no variables but the scope's; {@link Closure} lifts that restriction. */
  public Function function(String name, String doc, Scope scope, List<Value> results) {
    for (Value result : results) {
      require(Set.of(scope).containsAll(result.freeScopes()), "outer variables in ", name);
    }
    return functions.computeIfAbsent(
        new StructuralKey(name, scope, results), _ -> new Function(name, doc, scope, results));
  }

  /** The tuple of a function's results. */
  public Value call(Function function, List<Value> arguments) {
    require(types(arguments).equals(function.parameterTypes), "a call of ", function);
    return intern(
        function, new Expr.Call(function, ValueList.copyOf(arguments)), function.resultType);
  }

  public Value result(Value tuple, int slot) {
    if (tuple.expr() instanceof Expr.Construct) {
      return tuple.operand(slot);
    }
    return intern(
        slot, new Expr.Result(tuple, slot), ((Type.Tuple) tuple.type()).members().get(slot));
  }

  public List<Value> results(Value tuple) {
    List<Value> results = new ArrayList<>();
    for (int i = 0; i < ((Type.Tuple) tuple.type()).members().size(); i++) {
      results.add(result(tuple, i));
    }
    return results;
  }

  /** See {@link ValueTable} for what a head is. */
  Value intern(Object head, Expr expr, Type type) {
    return intern(head, expr, ValueList.copyOf(expr.operands()), type);
  }

  private Value intern(Object head, Expr expr, ValueList operands, Type type) {
    int hash = ValueTable.hash(head, operands);
    Value value = values.find(hash, head, operands);
    if (value == null) {
      value = new Value(builderId, count++, head, expr, operands, type, origin);
      values.add(hash, value);
    }
    return value;
  }

  static List<Type> types(List<Value> values) {
    Type[] types = new Type[values.size()];
    for (int i = 0; i < types.length; i++) {
      types[i] = values.get(i).type();
    }
    return Arrays.asList(types);
  }

  static void require(boolean holds, String what, Object subject) {
    if (!holds) {
      throw new IllegalArgumentException("the IR cannot hold " + what + subject);
    }
  }
}
