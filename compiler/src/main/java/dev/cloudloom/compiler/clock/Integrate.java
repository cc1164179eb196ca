package dev.cloudloom.compiler.clock;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code speed * time} jumps when the speed changes. This replaces every such product with a
 * uniform that stands for a {@link Motion}, and leaves no {@code time}. It multiplies out sums and
 * reorders products to bring a parameter next to the clock, so {@code (uv + time) * speed} and
 * {@code time * seed * speed} are found too.
 */
final class Integrate extends Rewriter {
  /** Past this many, multiplying out would cost each pixel too much. */
  private static final int MAX_TERMS = 4;

  /** A clock, and the factor of it that only the shader can compute. */
  private record Key(Value clock, Value factor) {}

  /** {@code rest}, plus {@code factor * rate * clock} for each entry. All are new values. */
  private record Sum(Value rest, Map<Key, Value> rates) {}

  private final Algebra algebra = new Algebra(ir);
  private final Rewriter verbatim = new Rewriter(ir);
  private final Steadiness steadiness;
  private final Map<Value, Sum> sums = new HashMap<>();
  private final Map<Motion, Parameter> uniforms = new HashMap<>();

  /** The program, and what each of its new uniforms stands for. */
  record Result(List<Value> roots, Map<Parameter, Motion> motions) {}

  private Integrate(List<Value> roots, Set<Parameter> barred) {
    steadiness = new Steadiness(roots, barred);
  }

  /** No rate reads a barred parameter. */
  static Result apply(List<Value> roots, Set<Parameter> barred) {
    for (var hiding = hidingRates(roots); !hiding.isEmpty(); hiding = hidingRates(roots)) {
      roots = InlineCalls.only(roots, hiding::contains);
    }
    Integrate pass = new Integrate(roots, barred);
    List<Value> fresh = pass.run(roots);
    Map<Parameter, Motion> motions = new HashMap<>();
    pass.uniforms.forEach((motion, uniform) -> motions.put(uniform, motion));
    return new Result(fresh, motions);
  }

  /** Functions in which a setting may meet the clock, and does so under another name. */
  private static Set<Function> hidingRates(List<Value> roots) {
    Integrate trial = new Integrate(roots, Set.of());
    trial.run(roots);
    Steadiness steadiness = trial.steadiness;
    Set<Function> hiding = new HashSet<>();
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
        boolean clocked = function.results().stream().anyMatch(steadiness::isTimed);
        boolean handed =
            arguments.stream().map(trial.sums::get).anyMatch(sum -> sum != null && isPure(sum));
        boolean given = arguments.stream().anyMatch(steadiness::isSetting);
        boolean takes = function.body().stream().anyMatch(steadiness::isSetting);
        if ((clocked && given) || (handed && (given || takes))) {
          hiding.add(function);
        }
      }
    }
    return hiding;
  }

  @Override
  protected Value rewrite(Value old) {
    Sum sum = steadiness.isClock(old) ? clock(old) : product(old);
    boolean absorbed =
        sum != null && Scaling.of(old).stream().map(Scaling::by).anyMatch(this::holdsSetting);
    sum = sum == null ? linear(old) : sum;
    if (sum == null || sum.rates().size() > MAX_TERMS) {
      return super.rewrite(old);
    }
    sums.put(old, sum);
    // Otherwise the arithmetic stays as it was written.
    return absorbed || isPure(sum) ? total(sum) : super.rewrite(old);
  }

  private static boolean isPure(Sum sum) {
    return sum.rest().isAll(0)
        && sum.rates().keySet().stream().allMatch(key -> key.factor().isAll(1));
  }

  private Sum clock(Value old) {
    Key key = new Key(verbatim.run(List.of(old)).getFirst(), ir.number(1));
    return new Sum(ir.number(0), Map.of(key, ir.number(1)));
  }

  private @Nullable Sum product(Value old) {
    for (Scaling scaling : Scaling.of(old)) {
      Sum sum = sums.get(scaling.scaled());
      if (sum != null) {
        Sum scaled = scale(sum, scaling);
        return old.is(Op.FMA) ? add(scaled, sumOf(old.operand(2))) : scaled;
      }
    }
    return old.is(Op.FMA) && sums.containsKey(old.operand(2))
        ? add(
            new Sum(ir.apply(Op.MUL, get(old.operands().subList(0, 2))), Map.of()),
            sumOf(old.operand(2)))
        : null;
  }

  private Sum scale(Sum sum, Scaling scaling) {
    Op op = scaling.op();
    Value whole = unspread(scaling.by());
    if (!steadiness.isSteady(whole) && holdsSetting(whole)) {
      Op second = whole.is(op) ? Op.MUL : Op.DIV;
      Sum once = scale(sum, new Scaling(op, scaling.scaled(), whole.operand(0)));
      return scale(once, new Scaling(second, scaling.scaled(), whole.operand(1)));
    }
    Value by = get(whole);
    Value wide = ir.construct(sum.rest().type(), List.of(by));
    Map<Key, Value> rates = new LinkedHashMap<>();
    sum.rates()
        .forEach(
            (key, rate) -> {
              if (steadiness.isSteady(scaling.by())) {
                rates.put(key, algebra.scale(op, rate, wide));
              } else {
                Value factor = algebra.scale(op, key.factor(), by);
                rates.merge(new Key(key.clock(), factor), rate, algebra::add);
              }
            });
    return new Sum(algebra.scale(op, sum.rest(), wide), rates);
  }

  /** Whether it is a setting, or a product with one. */
  private boolean holdsSetting(Value factor) {
    return Walk.values(
            List.of(unspread(factor)),
            _ -> true,
            v ->
                v.is(Op.MUL) || v.is(Op.DIV)
                    ? v.operands().stream().map(Integrate::unspread).toList()
                    : List.of())
        .stream()
        .anyMatch(steadiness::isSetting);
  }

  private static Value unspread(Value value) {
    boolean spread = value.expr() instanceof Expr.Construct && value.operands().size() == 1;
    return spread ? value.operand(0) : value;
  }

  private Sum add(Sum a, Sum b) {
    Map<Key, Value> rates = new LinkedHashMap<>(a.rates());
    b.rates().forEach((key, rate) -> rates.merge(key, rate, algebra::add));
    return new Sum(algebra.add(a.rest(), b.rest()), rates);
  }

  private @Nullable Sum linear(Value old) {
    List<Key> keys =
        Algebra.summands(old).stream()
            .flatMap(i -> sumOf(old.operand(i)).rates().keySet().stream())
            .distinct()
            .toList();
    boolean reshapes = !(old.expr() instanceof Expr.Apply);
    if (keys.isEmpty()
        || Algebra.isFraction(old)
        || (old.is(Op.SELECT) && !steadiness.isSteady(old.operand(0)))
        || (reshapes && !keys.stream().allMatch(key -> key.factor().type().isScalar()))) {
      return null;
    }
    List<Value> operands = get(old.operands());
    Map<Key, Value> rates = new LinkedHashMap<>();
    for (Key key : keys) {
      rates.put(
          key,
          algebra.onParts(
              old, operands, part -> sumOf(part).rates().getOrDefault(key, zeroLike(part))));
    }
    return new Sum(algebra.onParts(old, operands, part -> sumOf(part).rest()), rates);
  }

  private Value zeroLike(Value value) {
    return algebra.zero(value.type());
  }

  private Sum sumOf(Value old) {
    Sum sum = sums.get(old);
    return sum != null ? sum : new Sum(get(old), Map.of());
  }

  private Value total(Sum sum) {
    Value total = sum.rest();
    for (Key key : sum.rates().keySet()) {
      Value rate = requireNonNull(sum.rates().get(key));
      Parameter uniform =
          uniforms.computeIfAbsent(
              new Motion(rate, key.clock()),
              _ -> Parameter.of("motion " + uniforms.size(), rate.type()));
      total = algebra.add(total, algebra.scale(Op.MUL, ir.uniform(uniform), key.factor()));
    }
    return total;
  }
}
