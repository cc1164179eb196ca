package dev.cloudloom.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DitherTest {
  private static final int SIDE = VoidAndCluster.SIDE;

  @Test
  void blueNoiseIsTheTileThatVoidAndClusterMakes() {
    BufferedImage tile = VoidAndCluster.tile();
    double[] thresholds = Probe.field("blue_noise(pixel + vec2(64, -128))", SIDE);
    for (int i = 0; i < thresholds.length; i++) {
      assertThat(thresholds[i]).isEqualTo(((tile.getRGB(i % SIDE, i / SIDE) & 255) + 0.5) / 256);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bayer2()",
        "bayer4()",
        "bayer8()",
        "blue_noise()",
        "blue_noise_3d(vec3(pixel, 5))",
        "interleaved_noise()"
      })
  void ditheringKeepsAShadeAndLeavesNoClumps(String pattern) {
    for (double shade : new double[] {0, 0.25, 0.5, 1}) {
      assertThat(Probe.mean("dither(" + shade + ", " + pattern + ")", SIDE))
          .isCloseTo(shade, within(shade % 1 == 0 ? 0 : 0.005));
    }
    assertThat(blotchiness(pattern)).isLessThan(blotchiness("white_noise(pixel, 1)") / 4);
  }

  @Test
  void aPixelOfBlueNoiseMeetsEveryLevelThroughTheSlices() {
    double[] slices = Probe.field("blue_noise_3d(vec3(3, 9, pixel.x + floor(pixel.y) * 16))", 16);
    assertThat(slices).doesNotHaveDuplicates();
  }

  /** The variance of the means of 8×8 blocks: the strength of the lowest frequencies. */
  private static double blotchiness(String pattern) {
    double[] values = Probe.field(pattern, SIDE);
    double[] blocks = new double[SIDE * SIDE / 64];
    for (int i = 0; i < values.length; i++) {
      blocks[i / SIDE / 8 * (SIDE / 8) + i % SIDE / 8] += (values[i] - 0.5) / 64;
    }
    double sum = 0;
    for (double block : blocks) {
      sum += block * block;
    }
    return sum / blocks.length;
  }
}
