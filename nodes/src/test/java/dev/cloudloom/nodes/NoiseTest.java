package dev.cloudloom.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NoiseTest {
  /** Places strewn over some thousands of cells, on both sides of 0. */
  private static final String STREWN =
      "((random_vector(int(pixel.x + pixel.y * 64)).xyz - 0.5) * 64)";

  /**
   * A noise and what it promises.
   *
   * @param steepness the most that it may change from one side of a cell to the other
   */
  record Noise(String node, double mean, double steepness) {
    String axes() {
      return node.endsWith("_3d") ? "xyz" : "xy";
    }

    String at(String place, String arguments) {
      return "%s((%s).%s, scale: 1%s)".formatted(node, place, axes(), arguments);
    }
  }

  static Stream<Noise> smooth() {
    return Stream.of(
        new Noise("value_noise", 0.5, 2.2),
        new Noise("value_noise_3d", 0.5, 2.6),
        new Noise("gradient_noise", 0.5, 3),
        new Noise("gradient_noise_3d", 0.5, 3),
        new Noise("simplex_noise", 0.5, 4),
        new Noise("simplex_noise_3d", 0.5, 5),
        new Noise("worley_noise", 0.43, 1.01),
        new Noise("worley_noise_3d", 0.52, 1.01),
        new Noise("puff_noise", 0.69, 2.7),
        new Noise("puff_noise_3d", 0.54, 2.7),
        new Noise("perlin_worley_noise", 0.53, 3),
        new Noise("perlin_worley_noise_3d", 0.49, 3));
  }

  static Stream<Noise> all() {
    return Stream.concat(
        smooth(),
        Stream.of("white_noise", "white_noise_3d")
            .map(node -> new Noise(node, 0.5, Double.POSITIVE_INFINITY)));
  }

  @ParameterizedTest
  @MethodSource("all")
  void fillsZeroToOneAroundItsMean(Noise noise) {
    DoubleSummaryStatistics values =
        Arrays.stream(Probe.field(noise.at(STREWN, ""), 64)).summaryStatistics();
    assertThat(values.getMin()).isBetween(0.0, 0.15);
    assertThat(values.getMax()).isBetween(0.85, 1.0);
    assertThat(values.getAverage()).isCloseTo(noise.mean(), within(0.02));
  }

  @ParameterizedTest
  @MethodSource("smooth")
  void isContinuous(Noise noise) {
    // Steps of 1/16 of a cell: about one in five crosses a border between cells.
    String moved = STREWN + " + vec3(2, 3, 6) / 112";
    assertThat(Probe.peak(noise.at(moved, "") + " - " + noise.at(STREWN, ""), 64) * 16)
        .isLessThan(noise.steepness());
  }

  @ParameterizedTest
  @MethodSource("all")
  void tilesWithoutASeamOnlyWhenAsked(Noise noise) {
    String period = ", period: vec3(3, 5, 4)." + noise.axes();
    String moved = STREWN + " + vec3(3, -5, 8)";
    assertThat(Probe.peak(noise.at(moved, period) + " - " + noise.at(STREWN, period), 24))
        .isLessThan(1e-4);
    assertThat(Probe.peak(noise.at(moved, "") + " - " + noise.at(STREWN, ""), 24))
        .isGreaterThan(0.3);
    String near = STREWN + " + vec3(2, 3, 6) / 112";
    assertThat(Probe.peak(noise.at(near, period) + " - " + noise.at(STREWN, period), 24) * 16)
        .isLessThan(noise.steepness());
  }

  @ParameterizedTest
  @MethodSource("all")
  void anotherSeedIsUnrelated(Noise noise) {
    double[] first = Probe.field(noise.at(STREWN, ", seed: 1"), 48);
    double[] second = Probe.field(noise.at(STREWN, ", seed: 2"), 48);
    // Puffs stray only a quarter of a cell, so all seeds share their grid.
    double shared = noise.node().startsWith("puff") ? 1 / 3.0 : 0;
    assertThat(correlation(first, second)).isCloseTo(shared, within(0.08));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1, 0, 0", "0, 1, 0", "0, 0, 1", "1, 1, 0", "1, -1, 1", "2, 0, 0"})
  void theQuickHashLeavesNeighboursUnrelated(String offset) {
    for (int shift = 0; shift <= 16; shift += 8) {
      String corner = "unit_float(quick_hash(cell_key(vec3(floor(pixel), 0) + vec3(%s))) << %du)";
      double[] here = Probe.field(corner.formatted("0", shift), 96);
      double[] there = Probe.field(corner.formatted(offset, shift), 96);
      assertThat(correlation(here, there)).isCloseTo(0, within(0.04));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"curl_noise", "curl_noise_3d"})
  void curlHasNoDivergenceAndTiles(String node) {
    Noise curl = new Noise(node, 0, 0);
    String near = "(" + STREWN + " / 8)";
    StringBuilder divergence = new StringBuilder("0");
    for (char axis : curl.axes().toCharArray()) {
      String step = "vec3(ivec3(0, 1, 2) == %d) / 512".formatted(axis - 'x');
      divergence.append(
          " + (%s - %s).%c * 256"
              .formatted(curl.at(near + " + " + step, ""), curl.at(near + " - " + step, ""), axis));
    }
    assertThat(Probe.peak(divergence.toString(), 16)).isLessThan(0.02);
    assertThat(Probe.mean("length(" + curl.at(STREWN, "") + ")", 16)).isBetween(0.4, 1.5);
    String moved = curl.at(near + " + 3", ", period: 3");
    assertThat(Probe.peak("length(" + moved + " - " + curl.at(near, ", period: 3") + ")", 16))
        .isLessThan(1e-4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fbm(gradient_noise(period: 8))",
        "ridged(value_noise(period: 8), lacunarity: 3)",
        "billow(simplex_noise(period: 8))",
        "wander(uv.x, period: 8)",
        "sdf_scatter_grid(period: 5)",
        "seamless(fbm())"
      })
  void whatIsBuiltOnTilingNoiseTiles(String picture) {
    String change = "resample(%1$s, uv + %2$s) - resample(%1$s, uv + %3$s)";
    assertThat(Probe.peak(change.formatted(picture, "1", "0"), 12)).isLessThan(1e-3);
    assertThat(Probe.peak(change.formatted(picture, "0.4", "0"), 12)).isGreaterThan(0.05);
    String across =
        "resample(%1$s, vec2(1e-5, uv.y)) - resample(%1$s, vec2(-1e-5, uv.y))".formatted(picture);
    assertThat(Probe.peak(across, 12)).isLessThan(5e-3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "loop_time(fbm(at: scroll()), period: 6)",
        "loop_time(fbm(at: scroll()), period: 6, keep_contrast: true)",
        "fbm(gradient_noise(period: 8), at: loop_scroll(tiles: ivec2(1, -2), period: 6))",
        "gradient_noise(orbit(period: 6))",
        "flow(period: 6)"
      })
  void loopsWithoutAJump(String animation) {
    String change = "retime(%1$s, %2$s) - retime(%1$s, %3$s)";
    assertThat(Probe.peak(change.formatted(animation, "1.7", "13.7"), 12)).isLessThan(1e-3);
    assertThat(Probe.peak(change.formatted(animation, "5.9999", "6.0001"), 12)).isLessThan(5e-3);
    assertThat(Probe.peak(change.formatted(animation, "0", "2"), 12)).isGreaterThan(0.1);
  }

  @Test
  void aLoopCanKeepItsContrastHalfWayThrough() {
    String variance = "pow(abs(retime(loop_time(%s, 8, keep_contrast: %b), %d) - 0.5), 2)";
    String drift = "gradient_noise(scroll(speed: 1), scale: 37)";
    double start = Probe.mean(variance.formatted(drift, true, 0), 48);
    assertThat(Probe.mean(variance.formatted(drift, true, 4), 48) / start).isBetween(0.85, 1.15);
    assertThat(Probe.mean(variance.formatted(drift, false, 4), 48) / start).isBetween(0.4, 0.6);
  }

  private static double correlation(double[] a, double[] b) {
    return covariance(a, b) / Math.sqrt(covariance(a, a) * covariance(b, b));
  }

  private static double covariance(double[] a, double[] b) {
    double meanA = Arrays.stream(a).average().orElseThrow();
    double meanB = Arrays.stream(b).average().orElseThrow();
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += (a[i] - meanA) * (b[i] - meanB);
    }
    return sum;
  }
}
