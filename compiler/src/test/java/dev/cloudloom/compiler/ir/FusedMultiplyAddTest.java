package dev.cloudloom.compiler.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class FusedMultiplyAddTest {
  @Test
  void theEmulationRoundsOnce() {
    // The exact result lies just off a tie, which a double's sum would round onto.
    assertAgrees(1 + 0x1p-12f, 1 + 0x1p-12f, 0x1p-70f);
    assertAgrees(1 + 0x1p-12f, -1 - 0x1p-12f, -0x1p-70f);
    assertAgrees(Float.MAX_VALUE, 2, Float.NEGATIVE_INFINITY);
    assertAgrees(-0f, 3, -0f);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 20_000; i++) {
      float a = Float.intBitsToFloat(random.nextInt());
      float b = (float) random.nextGaussian();
      assertAgrees(a, b, Math.scalb(-a * b, random.nextInt(-30, 30)));
    }
  }

  private static void assertAgrees(float a, float b, float c) {
    assertThat(Float.floatToIntBits(FusedMultiplyAdd.emulated(a, b, c)))
        .isEqualTo(Float.floatToIntBits(Math.fma(a, b, c)));
  }
}
