package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Works around an optimisation in the Mesa drivers. The fraction of a tiny negative number rounds
 * to exactly 1. Mesa simplifies {@code fract(fract(x))} to {@code fract(x)}, so for this 1 both
 * {@code floor} and {@code fract} give 1, and a noise lands a cell too far. This pass holds such an
 * inner fraction below 1. Drivers inline every call first, so it follows fractions through calls
 * and loops.
 *
 * <pre>
 * fract(fract(x))      →      fract(min(fract(x), 0.99999994))
 * </pre>
 */
public final class ClampNestedFractions {
  public static final Pass<List<Value>> PASS =
      Pass.required("clamp-nested-fractions", ClampNestedFractions::apply);

  private static final float BELOW_ONE = Math.nextDown(1f);

  /** For each variable and each result of a call or loop, the values that it may be a copy of. */
  private final Map<Value, List<Value>> sources = new HashMap<>();

  /** The constants that hold a 0 or a 1, and their copies. A driver folds arithmetic on those. */
  private final Set<Value> neutral = new HashSet<>();

  private ClampNestedFractions(List<Value> values) {
    values.forEach(this::link);
    Map<Value, List<Value>> copies = new HashMap<>();
    values.forEach(value -> copied(value).forEach(source -> add(copies, source, value)));
    neutral.addAll(
        Walk.values(
            values.stream().filter(ClampNestedFractions::holdsZeroOrOne).toList(),
            _ -> true,
            value -> copies.getOrDefault(value, List.of())));
  }

  private static List<Value> apply(List<Value> roots) {
    Set<Value> nested = find(roots);
    if (nested.isEmpty()) {
      return roots;
    }
    return new Rewriter() {
      @Override
      protected Value rewrite(Value old) {
        Value copy = super.rewrite(old);
        return nested.contains(old) ? ir.apply(Op.MIN, copy, ir.number(BELOW_ONE)) : copy;
      }
    }.run(roots);
  }

  /** The fractions that may round to 1, and whose own fraction is taken. */
  private static Set<Value> find(List<Value> roots) {
    List<Value> values = Walk.everything(roots);
    List<Value> operands =
        values.stream().filter(Idioms::isFraction).map(v -> v.operand(0)).toList();
    Set<Value> nested =
        Walk.values(operands, _ -> true, new ClampNestedFractions(values)::unchanged).stream()
            .filter(Idioms::isFraction)
            .collect(Collectors.toCollection(HashSet::new));
    if (!nested.isEmpty()) {
      Ranges ranges = Ranges.of(roots);
      nested.removeIf(fraction -> !mayBeTinyNegative(ranges.range(fraction.operand(0))));
    }
    return nested;
  }

  private static boolean mayBeTinyNegative(Interval range) {
    return range.low() < 0 && range.high() >= -Math.ulp(0.5f);
  }

  private static boolean holdsZeroOrOne(Value value) {
    Literal literal = value.literal();
    return literal != null
        && IntStream.range(0, literal.type().components())
            .anyMatch(i -> literal.number(i) == 0 || literal.number(i) == 1);
  }

  private void link(Value value) {
    switch (value.expr()) {
      case Expr.Call(Function function, List<Value> arguments) ->
          link(function.parameters(), arguments);
      case Expr.Loop loop -> {
        link(loop.carried(), loop.initial());
        link(loop.carried(), loop.next());
      }
      case Expr.Result(Value tuple, int slot) when tuple.expr() instanceof Expr.Call call ->
          add(sources, value, call.function().results().get(slot));
      case Expr.Result(Value tuple, int slot) when tuple.expr() instanceof Expr.Loop loop ->
          add(sources, value, loop.body().get(slot));
      default -> {}
    }
  }

  private void link(List<Value> variables, List<Value> values) {
    for (int i = 0; i < variables.size(); i++) {
      add(sources, variables.get(i), values.get(i));
    }
  }

  private static void add(Map<Value, List<Value>> lists, Value key, Value value) {
    lists.computeIfAbsent(key, _ -> new ArrayList<>()).add(value);
  }

  /** What some component of a value may be a copy of. */
  private List<Value> copied(Value value) {
    return switch (value.expr()) {
      case Expr.Construct _, Expr.Swizzle _ -> value.operands();
      case Expr.Element(Value whole, _) -> List.of(whole);
      case Expr.Apply(Op op, List<Value> operands) when op == Op.SELECT -> operands.subList(1, 3);
      default -> sources.getOrDefault(value, List.of());
    };
  }

  /** The same, once a driver has dropped {@code * 1} and {@code + 0}. */
  private List<Value> unchanged(Value value) {
    if (value.is(Op.ADD) || value.is(Op.SUB) || value.is(Op.MUL) || value.is(Op.DIV)) {
      return IntStream.of(0, 1)
          .filter(side -> neutral.contains(value.operand(1 - side)))
          .mapToObj(value::operand)
          .toList();
    }
    return copied(value);
  }
}
