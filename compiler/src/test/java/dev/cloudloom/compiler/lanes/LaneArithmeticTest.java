package dev.cloudloom.compiler.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Arithmetic;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LaneArithmeticTest {
  @ParameterizedTest
  @EnumSource(names = {"INT", "UINT", "FLOAT"})
  void eachLoopGivesTheBitsOfItsPrimitive(Scalar scalar) {
    int[] awkward =
        DoubleStream.of(0, -0.0, 1, -1, 2.5, -3.5, 7, 33, 2e9, -2e9, 4e9)
            .mapToInt(scalar::bits)
            .toArray();
    int n = awkward.length * awkward.length;
    int[] a = IntStream.range(0, n).map(i -> awkward[i % awkward.length]).toArray();
    int[] b = IntStream.range(0, n).map(i -> awkward[i / awkward.length]).toArray();
    for (Op op : Op.values()) {
      boolean hasLoop =
          (scalar == Scalar.FLOAT ? FloatLoops.of(op) : IntegerLoops.of(op, scalar)) != null;
      // Only a bool chooses.
      if (hasLoop && op != Op.SELECT) {
        int[] out = new int[n];
        LaneArithmetic.of(op, scalar).run(a, b, a, out, n);
        assertThat(out)
            .as(op.word())
            .isEqualTo(
                IntStream.range(0, n)
                    .map(i -> Arithmetic.evaluate(op, scalar, a[i], b[i], a[i]))
                    .toArray());
      }
    }
  }
}
