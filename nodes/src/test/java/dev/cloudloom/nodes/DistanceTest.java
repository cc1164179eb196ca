package dev.cloudloom.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistanceTest {
  /** A true distance changes as fast as the point moves, but on ridges, and never faster. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "sdf_circle(uv)",
        "sdf_box(uv, rounding: 0.1)",
        "sdf_segment(uv)",
        "sdf_polygon(uv)",
        "sdf_star(uv)",
        "sdf_arc(uv)",
        "sdf_crescent(uv)",
        "sdf_drop(uv)",
        "sdf_sphere(vec3(uv, 0))",
        "sdf_cuboid(vec3(uv, 0))",
        "sdf_capsule(vec3(uv, 0))",
        "sdf_cylinder(vec3(uv, 0))",
        "sdf_cone(vec3(uv, 0))",
        "sdf_torus(vec3(uv.x, 0.5, uv.y - 0.5))"
      })
  void hasASlopeOfOne(String shape) {
    double[] slopes = Probe.field("length(slope(" + shape + ", 0.001, uv + vec2(0.003, 0)))", 32);
    Arrays.sort(slopes);
    assertThat(slopes[slopes.length / 20]).isGreaterThan(0.99);
    assertThat(slopes[slopes.length - 1]).isLessThan(1.05);
    assertThat(Arrays.stream(Probe.field(shape, 32)).min().orElseThrow()).isNegative();
    String step = "resample(%1$s, uv + vec2(1 / 32, 0)) - %1$s".formatted(shape);
    assertThat(Probe.peak(step, 32) * 32).isLessThan(1.001);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 20})
  void aHumpOfTheFittedSizeStaysInItsRoom(int count) {
    for (String room : new String[] {"vec2(40, 100)", "vec2(500, 20)"}) {
      // The worst dice: the largest radius, furthest out and highest, at each moment of a breath.
      String circle =
          "hump_circle(index, %1$d, hump_fit(%2$s, %1$d, 0.2), 1.0, 0.2, uv.x * 5)"
              .formatted(count, room);
      String reach =
          "strongest(max_component((abs(%1$s.xy) + %1$s.z) * vec2(2, 1) / %2$s), %3$d)"
              .formatted(circle, room, count);
      assertThat(Probe.peak(reach, 12)).isBetween(0.85, 1.0001);
    }
  }
}
