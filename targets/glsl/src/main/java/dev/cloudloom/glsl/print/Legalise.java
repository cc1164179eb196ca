package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expansion;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.legalise.Srgb;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Leaves only what every dialect has a word for and defines as the number rules do. Where ranges
 * show that GLSL's undefined cases cannot arise, its own function stays.
 */
final class Legalise extends Rewriter {
  /** Starts the name of a profile's function. No graph's can start so, since it has a space. */
  private static final String SUPPLIED = "supplied ";

  private static final float BELOW_ONE = Math.nextDown(1f);

  private final Ranges ranges;
  private final Set<Value> nestedFractions;
  private final Profile profile;
  private final Expansion core = new Expansion(ir);

  private Legalise(List<Value> roots, Profile profile) {
    this.ranges = Ranges.of(roots);
    this.nestedFractions = NestedFractions.of(roots, ranges);
    this.profile = profile;
  }

  static List<Value> apply(List<Value> roots, Profile profile) {
    return new Legalise(roots, profile).run(roots);
  }

  /** The part that defines a function, if the profile does. Then its IR only says what it costs. */
  static @Nullable String suppliedAs(Function function) {
    String name = function.name();
    return name.startsWith(SUPPLIED) ? name.substring(SUPPLIED.length()) : null;
  }

  @Override
  protected Value rewrite(Value old) {
    if (old.expr() instanceof Expr.Uniform(Parameter parameter)
        && profile.conversions().containsKey(parameter)) {
      Scope scope = new Scope();
      Value model = Srgb.decode(ir, ir.variable(scope, "color", Type.VEC4));
      String name = SUPPLIED + profile.conversions().get(parameter);
      Function conversion = ir.function(name, "", scope, List.of(model));
      Value call = ir.call(conversion, List.of(ir.uniform(parameter)));
      return ir.name(ir.result(call, 0), parameter.name() + "_converted");
    }
    Value legal =
        old.expr() instanceof Expr.Apply apply ? apply(apply.op(), old) : super.rewrite(old);
    return nestedFractions.contains(old) ? ir.apply(Op.MIN, legal, ir.number(BELOW_ONE)) : legal;
  }

  private Value apply(Op op, Value old) {
    List<Value> operands = get(old.operands());
    Value a = operands.getFirst();
    boolean vector = a.type() instanceof Type.Vector && !a.type().isScalar();
    boolean unsigned = old.type().scalar() == Scalar.UINT;
    return switch (op) {
      case SMOOTHSTEP -> smoothstep(range(old, 0), range(old, 1), operands);
      case CLAMP ->
          range(old, 1).high() <= range(old, 2).low()
              ? ir.apply(op, operands)
              : core.apply(op, operands);
      case NORMALIZE -> vector ? normalize(old.operand(0)) : core.apply(op, operands);
      case DOT, LENGTH, ANY, ALL -> vector ? ir.apply(op, operands) : core.apply(op, operands);
      // Down the screen is up in OpenGL.
      case DDY ->
          profile.dialect() == Dialect.GLSL ? ir.apply(Op.NEG, ir.apply(op, a)) : ir.apply(op, a);
      case ABS -> unsigned ? a : ir.apply(op, a);

      case SIGN -> unsigned ? ir.apply(Op.MIN, a, ir.constant(a.type(), 1)) : ir.apply(op, a);
      case XOR -> ir.apply(a.type().scalar() == Scalar.BOOL ? Op.NOT_EQUAL : op, operands);
      // Vectors of bools have no operators, and `mix` chooses only between floats.
      case AND, OR -> split(op, operands, vector && a.type().scalar() == Scalar.BOOL);
      case SELECT -> split(op, operands, vector && old.type().scalar() != Scalar.FLOAT);
      default -> ir.apply(op, operands);
    };
  }

  private Interval range(Value old, int operand) {
    return ranges.range(old.operand(operand));
  }

  private Value smoothstep(Interval from, Interval to, List<Value> operands) {
    Value a = operands.get(0);
    Value b = operands.get(1);
    Value x = operands.get(2);
    if (from.high() < to.low()) {
      return ir.apply(Op.SMOOTHSTEP, operands);
    } else if (to.high() < from.low()) {
      return ir.apply(Op.SUB, ir.number(1), ir.apply(Op.SMOOTHSTEP, b, a, x));
    }
    Value progress = core.progress(Inlining.unspread(a), Inlining.unspread(b), x);
    return ir.apply(Op.SMOOTHSTEP, ir.number(0), ir.number(1), progress);
  }

  private Value normalize(Value old) {
    List<Value> parts = old.expr() instanceof Expr.Construct ? old.operands() : List.of(old);
    Value vector = get(old);
    // Clear of zero by enough that the square of the length is no denormal.
    if (parts.stream().map(ranges::range).anyMatch(r -> r.low() > 1e-15 || r.high() < -1e-15)) {
      return ir.apply(Op.NORMALIZE, vector);
    }
    Value length = ir.apply(Op.MAX, ir.apply(Op.LENGTH, vector), ir.number(Expansion.TINY));
    return ir.apply(Op.MUL, vector, ir.apply(Op.DIV, ir.number(1), length));
  }

  private Value split(Op op, List<Value> operands, boolean byComponent) {
    if (!byComponent) {
      return ir.apply(op, operands);
    }
    List<Value> components = new ArrayList<>();
    while (components.size() < operands.getFirst().type().length()) {
      components.add(
          ir.apply(op, operands.stream().map(v -> ir.element(v, components.size())).toList()));
    }
    return ir.vector(components);
  }
}
