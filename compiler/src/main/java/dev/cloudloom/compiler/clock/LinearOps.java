package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes sums apart: a linear operation on sums is the sum of that operation on their parts. */
record LinearOps(Builder ir) {
  static boolean isFloats(Value value) {
    return value.type() instanceof Type.Vector vector && vector.scalar() == Scalar.FLOAT;
  }

  /** Whether it is {@code x - floor(x)}, or what another rounding leaves over. */
  static boolean isFraction(Value value) {
    return Stream.of(Op.FLOOR, Op.ROUND, Op.CEIL).anyMatch(op -> Idioms.isRemainderOf(op, value));
  }

  /** Whether it is {@code x - fract(x)} or {@code x - x % size}: the corner of a cell. */
  static boolean isCorner(Value value) {
    return value.is(Op.SUB)
        && isFloats(value)
        && (value.operand(1).is(Op.FRACT) || value.operand(1).is(Op.MOD))
        && value.operand(1).operand(0).equals(value.operand(0));
  }

  /** The places of the operands in which a value is linear, all together. Products have none. */
  static List<Integer> summands(Value value) {
    if (!isFloats(value)) {
      return List.of();
    }
    return switch (value.expr()) {
      case Expr.Construct _, Expr.Swizzle _ ->
          IntStream.range(0, value.operands().size()).boxed().toList();
      case Expr.Apply(Op op, _) when op == Op.ADD || op == Op.SUB -> List.of(0, 1);
      case Expr.Apply(Op op, _) when op == Op.NEG -> List.of(0);
      case Expr.Apply(Op op, _) when op == Op.SELECT -> List.of(1, 2);
      default -> List.of();
    };
  }

  /** A linear operation again, on one part of each of its summands. */
  Value onParts(Value old, List<Value> operands, UnaryOperator<Value> part) {
    List<Value> parts = new ArrayList<>(operands);
    summands(old).forEach(i -> parts.set(i, part.apply(old.operand(i))));
    if (summands(old).stream().allMatch(i -> parts.get(i).isAll(0))) {
      return zero(old.type());
    }
    return old.is(Op.ADD) ? add(parts.get(0), parts.get(1)) : redo(old, parts);
  }

  /** The same primitive, construction, swizzle or indexing, on other operands. */
  Value redo(Value old, List<Value> operands) {
    return switch (old.expr()) {
      case Expr.Apply(Op op, _) -> ir.apply(op, operands);
      case Expr.Construct(Type type, _) -> ir.construct(type, operands);
      case Expr.Swizzle(_, List<Integer> order) -> ir.swizzle(operands.getFirst(), order);
      case Expr.Element _ -> ir.element(operands.get(0), operands.get(1));
      default -> throw new IllegalArgumentException(old + " is no operation");
    };
  }

  Value zero(Type type) {
    return ir.constant(type, 0);
  }

  Value add(Value a, Value b) {
    return a.isAll(0) ? b : b.isAll(0) ? a : ir.apply(Op.ADD, a, b);
  }

  /** {@code a} times or over {@code b}. */
  Value scale(Op op, Value a, Value b) {
    return a.isAll(0) || b.isAll(1) ? a : op == Op.MUL && a.isAll(1) ? b : ir.apply(op, a, b);
  }
}
