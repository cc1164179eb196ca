package dev.cloudloom.shader.build;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.shader.tree.ShaderExpression;
import dev.cloudloom.shader.tree.ShaderExpression.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the expressions of one function. A value that has been {@linkplain #bind bound} to a
 * variable is read from there, and any other is computed in place.
 */
final class ShaderExpressionBuilder {
  private static final Map<Op, Op> OPPOSITES =
      Map.of(
          Op.LESS, Op.GREATER_EQUAL,
          Op.LESS_EQUAL, Op.GREATER,
          Op.GREATER, Op.LESS_EQUAL,
          Op.GREATER_EQUAL, Op.LESS,
          Op.EQUAL, Op.NOT_EQUAL,
          Op.NOT_EQUAL, Op.EQUAL);

  private final GlobalNames globals;
  private final Map<Value, ShaderExpression> places = new HashMap<>();

  ShaderExpressionBuilder(GlobalNames globals) {
    this.globals = globals;
  }

  void bind(Value value, ShaderExpression place) {
    places.put(value, place);
  }

  boolean isBound(Value value, ShaderExpression place) {
    return place.equals(places.get(value));
  }

  ShaderExpression read(Value value) {
    ShaderExpression place = places.get(value);
    return place != null ? place : compute(value);
  }

  /** What a value computes, even if it is in a variable already. */
  ShaderExpression compute(Value value) {
    Type type = value.type();
    Span origin = value.origin();
    return switch (value.expr()) {
      case Expr.Constant(Literal literal) ->
          type instanceof Type.Array
              ? globals.array(value)
              : new ShaderExpression.Constant(literal);
      case Expr.Uniform(Parameter parameter) -> {
        String name = globals.uniforms().get(parameter);
        yield name != null
            ? new ShaderExpression.Uniform(name, parameter)
            : new ShaderExpression.HostInput(value.expr(), type);
      }
      case Expr.Input _ -> new ShaderExpression.HostInput(value.expr(), type);
      case Expr.Apply(Op op, List<Value> operands) ->
          new Operation(op, readAll(operands), type, origin);
      case Expr.Construct(_, List<Value> parts) ->
          new ShaderExpression.Construct(readAll(parts), type, origin);
      case Expr.Swizzle(Value vector, List<Integer> order) ->
          new ShaderExpression.Swizzle(read(vector), order, isColor(vector, order), origin);
      case Expr.Element(Value whole, Value index) ->
          new ShaderExpression.Element(read(whole), read(index), origin);
      case Expr.Result(Value tuple, _) when tuple.expr() instanceof Expr.Call call ->
          new ShaderExpression.Call(callee(call), arguments(call), type, origin);
      case Expr.Variable _, Expr.Loop _, Expr.Call _, Expr.Result _ ->
          throw new IllegalStateException(value + " is read before its statement");
    };
  }

  List<ShaderExpression> readAll(List<Value> values) {
    return values.stream().map(this::read).toList();
  }

  String callee(Expr.Call call) {
    return globals.callee(call.function()).name();
  }

  /** A call's own arguments, then the host's inputs that the function cannot read itself. */
  List<ShaderExpression> arguments(Expr.Call call) {
    List<Value> all = new ArrayList<>(call.operands());
    all.addAll(globals.callee(call.function()).hostInputs());
    return readAll(all);
  }

  /** The opposite of a {@code bool}, as a person would write it. */
  static ShaderExpression not(ShaderExpression condition) {
    if (condition instanceof Operation test) {
      Op opposite = OPPOSITES.get(test.op());
      if (test.op() == Op.NOT) {
        return test.operands().getFirst();
      } else if (opposite != null) {
        return new Operation(opposite, test.operands(), test.type(), test.origin());
      }
    }
    return apply(Op.NOT, condition);
  }

  /** An operation that the IR does not hold. */
  static ShaderExpression apply(Op op, ShaderExpression... operands) {
    List<ShaderExpression> all = List.of(operands);
    Type type = op.resultType(all.stream().map(ShaderExpression::type).toList());
    return new Operation(op, all, type, null);
  }

  private static boolean isColor(Value vector, List<Integer> components) {
    return Idioms.isImageRead(vector.is(Op.CLAMP) ? vector.operand(0) : vector)
        || (vector.type().equals(Type.VEC4)
            && !(vector.expr() instanceof Expr.Element)
            && (components.equals(List.of(0, 1, 2)) || components.equals(List.of(3))));
  }
}
