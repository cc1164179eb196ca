package dev.cloudloom.render.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.kernel.Flavour;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each core primitive against the reference, as far as docs/numbers.md promises. */
final class PrimitivesTest {
  private static final double[] FLOATS = {
    0,
    -0.0,
    1,
    -1,
    0.5,
    -0.5,
    1.5,
    2.5,
    -3.5,
    0.1,
    0.99999994,
    -1e-9,
    7.25,
    4194304.5,
    -4194304.5,
    8388607.5,
    8388609,
    -12582913,
    3e9,
    -2e13,
    6e13,
    1e18
  };
  private static final double[] INTS = {
    0, 1, -1, 2, 3, 7, -8, 31, 255, 65536, 16777217, Integer.MAX_VALUE, Integer.MIN_VALUE
  };
  private static final double[] UINTS = {
    0, 1, 2, 3, 7, 31, 255, 16777217, 0x7fffffffL, 0x80000000L, 0x80000081L, 0xffffffffL
  };
  private static final Set<Op> INEXACT =
      EnumSet.of(Op.EXP, Op.EXP2, Op.LOG, Op.LOG2, Op.POW, Op.SIN, Op.COS, Op.ATAN2);

  private final Builder ir = new Builder();

  /**
   * One kernel holds every primitive of a type, and the time picks one. The left operand comes from
   * the column and the right from the row, each also as a scalar, so that all pairs meet in all
   * forms.
   */
  @ParameterizedTest
  @EnumSource
  void exactPrimitivesGiveTheReferenceBits(Scalar scalar) {
    double[] numbers =
        switch (scalar) {
          case FLOAT -> FLOATS;
          case INT -> INTS;
          case UINT -> UINTS;
          case BOOL -> new double[] {0, 1};
        };
    Value a = pick(scalar, numbers, ir.input(Builtin.COLUMN));
    Value b = pick(scalar, numbers, ir.input(Builtin.ROW));
    Value shared = pick(scalar, numbers, ir.apply(Op.MUL, ir.input(Builtin.TIME), ir.number(0.3)));
    List<Value> cases = new ArrayList<>();
    for (Op op : Op.values()) {
      if (!op.isComposite() && !INEXACT.contains(op) && takes(op, scalar)) {
        cases.add(ir.vector(apply(op, a, b), apply(op, shared, b)));
        cases.add(ir.vector(apply(op, a, shared), apply(op, shared, ir.constant(a.type(), 2))));
      }
    }
    if (scalar == Scalar.INT || scalar == Scalar.UINT) {
      Value eight = ir.constant(a.type(), 8);
      cases.add(ir.vector(apply(Op.DIV, a, eight), apply(Op.REM, a, eight)));
    }
    assertThat(cases).hasSizeGreaterThan(15);
    Program program = program(byTime(cases));
    Frame[] frames = new Frame[cases.size()];
    for (int i = 0; i < frames.length; i++) {
      frames[i] = Frame.of(program).withSize(numbers.length, numbers.length).withTime(i);
    }
    Kernels.assertExact(program, frames);
  }

  private static boolean takes(Op op, Scalar scalar) {
    if (op == Op.SELECT) {
      return true;
    }
    try {
      op.resultType(Collections.nCopies(op.arity(), scalar.times(1)));
      return op.compareTo(Op.TEXTURE_SIZE) < 0;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  /** Meets the primitive's precondition, and shows all the result's bits in two floats. */
  private Value apply(Op op, Value a, Value b) {
    boolean floats = a.type().equals(Type.FLOAT);
    Value result =
        switch (op) {
          case DIV, REM ->
              floats
                  ? ir.apply(op, a, ir.apply(Op.SELECT, with(Op.EQUAL, b, 0), ir.number(3), b))
                  : ir.apply(op, with(Op.MAX, a, 0), with(Op.MAX, b, 1));
          case SHIFT_LEFT, SHIFT_RIGHT -> ir.apply(op, a, with(Op.AND, b, 31));
          case SQRT -> ir.apply(op, ir.apply(Op.ABS, a));
          case TO_INT -> ir.apply(op, floats ? with(Op.MIN, with(Op.MAX, a, -2e9), 2e9) : a);
          case TO_UINT -> ir.apply(op, floats ? with(Op.MIN, ir.apply(Op.ABS, a), 4e9) : a);
          case FLOAT_BITS -> ir.apply(op, ir.apply(Op.ABS, a));
          case BITS_FLOAT -> ir.apply(op, with(Op.OR, with(Op.AND, a, 0x3fffffff), 0x20000000));
          case SELECT -> ir.apply(op, ir.apply(Op.EQUAL, a, ir.constant(a.type(), 1)), b, a);
          default -> ir.apply(op, List.of(a, b, a).subList(0, op.arity()));
        };
    if (result.type().equals(Type.FLOAT)) {
      return ir.spread(result, 2);
    }
    Value bits = ir.apply(Op.TO_UINT, result);
    return ir.apply(
        Op.TO_FLOAT, ir.vector(with(Op.SHIFT_RIGHT, bits, 16), with(Op.AND, bits, 0xffff)));
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Bound(Op op, double[] a, double[] b, DoubleBinaryOperator allowed) {}

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void polynomialsKeepTheirBounds(boolean fused) {
    double[] none = {1};
    DoubleBinaryOperator fourUlps = (_, exact) -> 4 * Math.ulp((float) exact);
    DoubleBinaryOperator logs =
        (a, exact) -> Math.max(4 * Math.ulp((float) exact), a > 0.5 && a < 2 ? 0x1p-21 : 0);
    double[] positive =
        DoubleStream.concat(
                DoubleStream.of(spread(-69, 88)).map(Math::exp), DoubleStream.of(spread(0.4, 2.1)))
            .toArray();
    double[] angles =
        DoubleStream.concat(DoubleStream.of(spread(-1e5, 1e5)), DoubleStream.of(spread(-7, 7)))
            .toArray();
    double[] huge = DoubleStream.of(spread(10, 88)).map(Math::exp).toArray();
    List<Bound> bounds =
        List.of(
            new Bound(Op.EXP, spread(-86, 88.7), none, fourUlps),
            new Bound(Op.EXP2, spread(-125, 127.99), none, fourUlps),
            new Bound(Op.LOG, positive, none, logs),
            new Bound(Op.LOG2, positive, none, logs),
            new Bound(Op.SIN, angles, none, (_, _) -> 0x1p-22),
            new Bound(Op.COS, angles, none, (_, _) -> 0x1p-22),
            new Bound(Op.SIN, huge, none, (_, _) -> 0x1p-22),
            new Bound(
                Op.COS, DoubleStream.of(huge).map(x -> -x).toArray(), none, (_, _) -> 0x1p-22),
            new Bound(
                Op.ATAN2,
                spread(-3, 3),
                new double[] {-1e30, -1e9, -2, -0.3, 0, 1e-9, 1},
                (_, _) -> 0x1p-20),
            // An error of 2^-21 in the logarithm, times the largest exponent, and then exp2's own.
            new Bound(
                Op.POW, spread(0, 2), new double[] {0.1, 0.5, 2.4}, (_, exact) -> exact * 0x1p-18));
    List<Value> cases = new ArrayList<>();
    for (Bound bound : bounds) {
      Value a = pick(Scalar.FLOAT, bound.a(), ir.input(Builtin.COLUMN));
      Value b = pick(Scalar.FLOAT, bound.b(), ir.input(Builtin.ROW));
      cases.add(
          ir.vector(
              ir.spread(ir.apply(bound.op(), List.of(a, b).subList(0, bound.op().arity())), 3), a));
    }
    Program program = program(byTime(cases));
    try (LoadedKernel vector = load(program, Flavour.VECTOR, fused);
        LoadedKernel plain = load(program, Flavour.PLAIN, fused)) {
      for (int i = 0; i < bounds.size(); i++) {
        Bound bound = bounds.get(i);
        Frame frame = Frame.of(program).withSize(bound.a().length, bound.b().length).withTime(i);
        float[] exact = Interpreter.render(program, frame, 1);
        float[] found = Kernels.rgba(vector, frame);
        assertThat(Kernels.rgba(plain, frame)).as("%s", bound.op()).isEqualTo(found);
        for (int at = 0; at < exact.length; at += 4) {
          assertThat(Math.abs((double) found[at] - exact[at]))
              .as("%s of %s", bound.op(), exact[at + 3])
              .isLessThanOrEqualTo(bound.allowed().applyAsDouble(exact[at + 3], exact[at]));
        }
      }
    }
  }

  @Test
  void exponentialsEndAtZeroAndSinesStayInRange() {
    Program program =
        Kernels.canvas(
            """
            far = pixel.x * pixel.y * 1000
            output color = vec4(exp(-far), exp2(-far), exp(min(far, 0)), abs(sin(far * far)) <= 1 ? 1 : 0)
            """);
    Kernels.assertExact(program, Frame.of(program).withSize(20, 20));
  }

  @Test
  void aSineHashThatAllPixelsShareIsTheReferenceOne() {
    Program program = Kernels.canvas("output color = fract(sin(time * 12.9898) * 43758.5453)");
    Kernels.assertExact(program, Frame.of(program).withSize(3, 2).withTime(1234.5f));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMagnifiedSineIsAlmostAlwaysCorrectlyRounded(boolean fused) {
    Program program =
        Kernels.canvas(
            """
            angle = (pixel.x * 0.9898 + pixel.y * 78.233 - 4000) * exp2(floor(time))
            both = vec2(sin(angle), cos(angle))
            output color = vec4(both, fract(both * 43758.5))
            """);
    try (LoadedKernel vector = load(program, Flavour.VECTOR, fused);
        LoadedKernel plain = load(program, Flavour.PLAIN, fused)) {
      for (int power : new int[] {-7, 0, 10, 20, 23, 100}) {
        Frame frame = Frame.of(program).withSize(31, 100).withTime(power);
        float[] exact = Interpreter.render(program, frame, 1);
        float[] found = Kernels.rgba(vector, frame);
        assertThat(Kernels.rgba(plain, frame)).isEqualTo(found);
        int equal = 0;
        for (int at = 0; at < exact.length; at++) {
          assertThat(at % 4 < 2 ? Math.abs(found[at] - exact[at]) : 0)
              .isLessThanOrEqualTo(0x1p-24f);
          equal += found[at] == exact[at] ? 1 : 0;
        }
        assertThat(equal).as("at 2^%s", power).isGreaterThan(exact.length * 998 / 1000);
      }
    }
  }

  /** Each row is a hash of its own, and a polynomial would get about half of its pixels wrong. */
  @Test
  void aHashIsTheReferencesHoweverItIsSpelt() {
    List<String> hashes =
        List.of(
            "fract(sin(@) * gain)",
            "fract(sin(@) * small)",
            "fract(sin(@) / tiny)",
            "fract(sin(@) * 200 * 218.79)",
            "((sin(@) + 1) * 437.585) % 0.01",
            "fract(fract(cos(@) * 200) * 218.79)",
            "fract(abs(sin(@)) * (43758.5 + uv.x))",
            "fract(sin(@) * pixel.x * 700)",
            "fract(tan(@) * 43758.5)",
            "float(int(sin(@) * 1e7) & 255)",
            "float(float_bits(sin(@)) & 255)",
            "sin(sin(@) * gain) > 0 ? 1 : 0",
            "fract((repeat i in int(gain) limit 2 carry (v = sin(@)) { next v = v * 210 }).v)",
            "fract(exp(fract(@)) * gain)",
            "fract(pow(@, 0.3) * log(@) * 43758.5)",
            "fract(atan2(@, 100) * 43758.5)");
    StringBuilder rows = new StringBuilder("0");
    for (int row = 0; row < hashes.size(); row++) {
      String hash = hashes.get(row).replace("@", "(pixel.x * 12.9898 + pixel.y + " + row + ")");
      rows.insert(0, "int(pixel.y) == " + row + " ? (" + hash + ") : ");
    }
    Program program =
        Kernels.canvas(
            "param gain: float = 43758.5  param small: float = 2  param tiny: float = 0.00002\n"
                + "output color = vec4("
                + rows
                + ")");
    Frame frame = Frame.of(program).withSize(32, hashes.size());
    Settings large =
        frame.settings().with(program.parameters().get(1), Literal.of(Type.FLOAT, 43758.5));
    float[] exact = Interpreter.render(program, frame.with(large), 1);
    for (Flavour flavour : Flavour.values()) {
      try (LoadedKernel kernel = Kernels.load(program, flavour, 1)) {
        float[] found = Kernels.rgba(kernel, frame.with(large));
        assertThat(
                IntStream.range(0, exact.length)
                    .filter(i -> found[i] != exact[i])
                    .mapToObj(i -> hashes.get(i / 4 / frame.width()))
                    .distinct())
            .isEmpty();
      }
    }
  }

  private static LoadedKernel load(Program program, Flavour flavour, boolean fused) {
    return fused ? Kernels.load(program, flavour, 1) : Kernels.loadUnfused(program, flavour);
  }

  private static double[] spread(double from, double to) {
    double[] numbers = new double[2000];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = from + (to - from) * i / (numbers.length - 1);
    }
    return numbers;
  }

  private Value pick(Scalar scalar, double[] numbers, Value position) {
    Value index = with(Op.REM, with(Op.MAX, ir.apply(Op.TO_INT, position), 0), numbers.length);
    Type table = new Type.Array(scalar.times(1), numbers.length);
    return ir.element(ir.constant(Literal.of(table, numbers)), index);
  }

  private Value byTime(List<Value> cases) {
    Value chosen = cases.getFirst();
    for (int i = 1; i < cases.size(); i++) {
      chosen = ir.apply(Op.SELECT, with(Op.EQUAL, ir.input(Builtin.TIME), i), cases.get(i), chosen);
    }
    return chosen;
  }

  private Program program(Value color) {
    return Kernels.canvas("output color = 0").withRoots(List.of(color, ir.bool(false)));
  }

  private Value with(Op op, Value a, double constant) {
    return ir.apply(op, a, ir.constant(a.type(), constant));
  }
}
