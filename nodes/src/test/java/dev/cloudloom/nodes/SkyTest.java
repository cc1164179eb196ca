package dev.cloudloom.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SkyTest {
  private record Light(double red, double green, double blue) {}

  /** Linear light below 1, seen from 2 m up along a view, with the sun in some direction. */
  private static Light seen(String expression, String view, String sun) {
    String scene =
        "preview { look_at = vec3(0, 2, 0) + vec3("
            + view
            + ") sun_direction = vec3("
            + sun
            + ") }";
    // Decoding first undoes the encoding of a sky's output.
    Program program =
        Probe.graph("sky", "output color = srgb_to_linear(vec3(" + expression + "))\n" + scene);
    float[] pixel = Interpreter.render(program, Frame.of(program).withSize(1, 1), 1);
    return new Light(pixel[0], pixel[1], pixel[2]);
  }

  @Test
  void theNoonSkyIsBlueAndPalesTowardsTheHorizon() {
    Light high = seen("clear_sky()", "0, 1, -1", "1, 2, 0");
    Light low = seen("clear_sky()", "0, 0.03, -1", "1, 2, 0");
    assertThat(high.blue).isGreaterThan(high.green * 1.5).isGreaterThan(high.red * 3);
    assertThat(low.red).isGreaterThan(high.red * 3);
    assertThat(low.blue / low.red).isBetween(1.0, 2.0);
  }

  @Test
  void sunsetIsRedTowardsTheSunAndStillBlueOverhead() {
    Light west = seen("clear_sky()", "0.2, 0.03, -1", "0, 0.01, -1");
    Light overhead = seen("clear_sky()", "0, 1, 0", "0, 0.01, -1");
    assertThat(west.red).isGreaterThan(west.green * 1.5).isGreaterThan(west.blue * 3);
    assertThat(overhead.blue).isGreaterThan(overhead.red * 1.5);
  }

  @Test
  void nightIsDark() {
    assertThat(seen("clear_sky() + sky_light().ground", "0, 1, -1", "0, -1, -1").blue)
        .isCloseTo(0, within(1e-6));
  }

  @Test
  void theGroundHidesTheSun() {
    assertThat(seen("clear_sky() / 100", "0, 0.1, -1", "0, 0.1, -1").red).isGreaterThan(0.1);
    assertThat(seen("clear_sky() / 100", "0, -0.1, -1", "0, -0.1, -1").red).isLessThan(0.001);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0, 1, 0", "0, 1, -1", "0, 0.3, -1"})
  void theClosedFormOfSunlightAgreesWithMarchingToTheSun(String sun) {
    Light marched = seen("atmosphere(steps: 64).transmittance", sun, sun);
    Light closed = seen("sunlight(2)", sun, sun);
    assertThat(closed.red).isCloseTo(marched.red, withinPercentage(3));
    assertThat(closed.blue).isCloseTo(marched.blue, withinPercentage(8));
  }

  @Test
  void highCloudsStayLitAfterTheSunHasLeftTheGround() {
    assertThat(seen("sunlight(0)", "0, 0, -1", "0, -0.03, -1").red).isLessThan(0.001);
    assertThat(seen("sunlight(9000)", "0, 0, -1", "0, -0.03, -1").red).isGreaterThan(0.05);
  }

  @Test
  void aerialPerspectiveLeavesNearThingsAndTurnsFarOnesIntoSky() {
    String view = "0, 0.05, -1";
    String sun = "1, 2, 0";
    assertThat(seen("aerial_perspective(vec4(0.5, 0, 0, 1), 0).rgb", view, sun).red)
        .isCloseTo(0.5, within(1e-5));
    assertThat(seen("aerial_perspective(vec4(0, 0, 0, 1), 1e6).rgb", view, sun).blue)
        .isCloseTo(seen("clear_sky()", view, sun).blue, withinPercentage(10));
  }

  @Test
  void cirrusGrowsFromNothing() {
    assertThat(Probe.peak("cirrus(amount: 0)", 32)).isZero();
    assertThat(Probe.mean("cirrus(amount: 1)", 32))
        .isGreaterThan(Probe.mean("cirrus(amount: 0.4)", 32) * 2);
  }
}
