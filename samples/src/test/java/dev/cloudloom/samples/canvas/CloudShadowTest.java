package dev.cloudloom.samples.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CloudShadowTest {
  private static final int SIDE = 96;
  private static final Sample SHADOW = Sample.of("cloud_shadow", SIDE, SIDE);

  @Test
  void isFaintAndSoft() {
    Pixels shadow = SHADOW.draw();
    assertThat(shadow.alpha(SIDE / 2, SIDE / 2)).isEqualTo(shadow.alphas().getMax()).isEqualTo(56);
    assertThat(shadow.count((x, y) -> Math.abs(shadow.alpha(x + 1, y) - shadow.alpha(x, y)) > 16))
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "0, 0.4", "0.3, 0.12", "1, 0", "50, 0.02", "-50, 0.4"})
  void neverShowsItsRectangleOrAStraightEdge(String bumps, String feather) {
    for (int seed = 1; seed <= 3; seed++) {
      Pixels blob =
          SHADOW
              .with("opacity=1", "bumps_amount=" + bumps, "feather=" + feather, "seed=" + seed)
              .draw();
      assertThat(blob.count((x, y) -> blob.isOnBorder(x, y) && blob.isDrawn(x, y))).isZero();
      // On whole pixels, even the largest circle's outermost row is a fifth of the side long.
      IntSummaryStatistics rows = blob.rows(blob::isDrawn);
      IntSummaryStatistics columns = blob.columns(blob::isDrawn);
      assertThat(
              new long[] {
                blob.count((x, y) -> y == rows.getMin() && blob.isDrawn(x, y)),
                blob.count((x, y) -> y == rows.getMax() && blob.isDrawn(x, y)),
                blob.count((x, y) -> x == columns.getMin() && blob.isDrawn(x, y)),
                blob.count((x, y) -> x == columns.getMax() && blob.isDrawn(x, y))
              })
          .satisfies(
              runs ->
                  assertThat(Arrays.stream(runs).max().orElseThrow())
                      .isLessThanOrEqualTo(SIDE / 5 + 1));
    }
  }

  @Test
  void everySideHasLargeAndFineBumps() {
    Pixels blob = SHADOW.sized(256, 256).with("opacity=1", "feather=0", "bumps_amount=0.6").draw();
    for (int side = 0; side < 4; side++) {
      double first = (side - 0.5) * Math.PI / 2;
      double[] radii =
          IntStream.range(0, 24).mapToDouble(i -> radius(blob, first + i * Math.PI / 48)).toArray();
      double spread =
          Arrays.stream(radii).max().orElseThrow() - Arrays.stream(radii).min().orElseThrow();
      double kinks =
          IntStream.range(2, 22)
              .mapToDouble(i -> Math.abs(radii[i - 2] - 2 * radii[i] + radii[i + 2]))
              .max()
              .orElseThrow();
      assertThat(spread).as("side %d", side).isGreaterThan(8);
      assertThat(kinks).as("side %d", side).isGreaterThan(4);
    }
  }

  @Test
  void driftsSlowlyAndDiffersBySeed() {
    Pixels start = SHADOW.draw();
    assertThat(SHADOW.at(1 / 60.0).agreement(start)).isGreaterThan(0.98);
    assertThat(SHADOW.at(20).agreement(start)).isLessThan(0.8);
    assertThat(SHADOW.with("seed=2").draw().agreement(start)).isLessThan(0.8);
  }

  private static double radius(Pixels blob, double angle) {
    return IntStream.range(0, 128)
        .filter(
            r -> blob.isDrawn((int) (128 + r * Math.cos(angle)), (int) (128 + r * Math.sin(angle))))
        .max()
        .orElseThrow();
  }
}
