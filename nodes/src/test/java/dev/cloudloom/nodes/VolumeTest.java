package dev.cloudloom.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VolumeTest {
  private static final double RADIUS = 6_360_000;

  /** A march along x from the origin, so that {@code point.x} is the distance. */
  private static String march(String arguments) {
    return "ray_march(" + arguments + ", origin: vec3(0), heading: vec3(1, 0, 0))";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "henyey_greenstein(#, 0)",
        "henyey_greenstein(#, 0.8)",
        "henyey_greenstein(#, -0.5)",
        "dual_henyey_greenstein(#)",
        "rayleigh_phase(#)",
        "mie_phase(#)"
      })
  void aPhaseFunctionSumsToOneOverTheSphere(String phase) {
    // Even cosines are even areas of the sphere.
    String cosine = "((floor(pixel.y) * 64 + pixel.x) / 2048 - 1)";
    assertThat(Probe.mean(phase.replace("#", cosine), 64) * 4 * Math.PI).isCloseTo(1, within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "7, 0", "64, 0", "7, 0.9", "64, 0.5"})
  void aUniformSlabFollowsBeerLambertHoweverItIsStepped(int steps, String spread) {
    String slab = "0.002, vec3(0.2, 0.4, 0.8), vec2(100, 600), " + steps + ", cutoff: 0";
    assertThat(Probe.components(march(slab + ", spread: " + spread) + ".color", 4))
        .containsExactly(new float[] {0.2f, 0.4f, 0.8f, 1 - (float) Math.exp(-1)}, within(1e-4f));
  }

  @Test
  void nearLightHidesFarLight() {
    String halves = "1, point.x < 1 ? vec3(1, 0, 0) : vec3(0, 1, 0), vec2(0, 2), 8, cutoff: 0";
    float[] color = Probe.components(march(halves) + ".color", 4);
    assertThat(color[0] / color[1]).isCloseTo((float) Math.E, within(1e-3f));
  }

  @Test
  void theDistanceIsThatOfWhatIsSeen() {
    String wall = "point.x > 40 ? 0.5 : 0, vec3(1), vec2(0, 100), 1000, 0.5, cutoff: 0";
    // Light goes a mean of 1 / density into the wall.
    assertThat(Probe.components(march(wall) + ".distance", 1)[0]).isCloseTo(42, within(0.01f));
  }

  @Test
  void theMarchStopsOnceItIsOpaque() {
    String blinding = "1, point.x < 6 ? vec3(0.5) : vec3(1e9), vec2(0, 20), 20";
    assertThat(Probe.components(march(blinding) + ".color", 4))
        .containsExactly(new float[] {0.5f, 0.5f, 0.5f, 1}, within(1e-5f));
  }

  @ParameterizedTest
  @ValueSource(strings = {"vec2(0)", "vec2(5, 2)", "vec2(0, -3)"})
  void emptyBoundsDrawNothing(String bounds) {
    assertThat(Probe.components(march("1, vec3(1), " + bounds) + ".color", 4)).containsOnly(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "0.9"})
  void skippingEmptySpaceKeepsThePicture(String spread) {
    String outside = "(abs(point.x - 20 - uv.x * 60) - 4)";
    String ball = "max(-" + outside + ", 0) * 0.1, vec3(1), vec2(0, 100), 200, spread: " + spread;
    String plain = march(ball) + ".color.a";
    String skipping = march(ball + ", clearance: " + outside) + ".color.a";
    assertThat(Probe.mean(plain, 16)).isCloseTo((1 - Math.exp(-1.6)) / 0.99, within(0.01));
    assertThat(Probe.field(skipping, 16)).isEqualTo(Probe.field(plain, 16));
  }

  @Test
  void whatIsCalledClearIsNotSampled() {
    String hidden = "point.x > 2 && point.x < 50 ? 1 : 0, vec3(1), vec2(0, 100), 100";
    assertThat(Probe.peak(march(hidden + ", clearance: 60 - point.x") + ".color.a", 4)).isZero();
  }

  @Test
  void jitterFindsASheetThinnerThanAStepInItsTrueProportion() {
    String sheet = "point.x > 3.1 && point.x < 3.35 ? 100 : 0, vec3(1), vec2(0, 8), 8";
    assertThat(Probe.mean(march(sheet + ", jitter: 0.5") + ".color.a", 16)).isZero();
    assertThat(Probe.mean(march(sheet) + ".color.a", 16)).isCloseTo(0.25, within(0.02));
  }

  @ParameterizedTest(name = "from {0} m, rising {1}")
  @CsvSource({
    "2, 1",
    "2, 0.3",
    "2, 0.001",
    "999, 0.5",
    "2000, 1",
    "2000, 0",
    "2000, -0.005",
    "2000, -0.02",
    "2000, -0.5",
    "9000, -1",
    "9000, -0.1",
    "9000, -0.045",
    "400000, -0.9"
  })
  void shellBoundsAreRightToAPartInTenThousandFromBelowInsideAndAbove(double height, double rise) {
    double enter =
        height < 1000 ? crossing(1000, height, rise, 1) : crossing(3000, height, rise, -1);
    boolean grounded = crossing(0, height, rise, -1) > 0;
    double leave = grounded ? crossing(1000, height, rise, -1) : crossing(3000, height, rise, 1);

    float[] bounds = shell(height, rise);
    assertThat((double) bounds[0]).isCloseTo(Math.max(enter, 0), within(Math.abs(enter) * 1e-4));
    assertThat((double) bounds[1]).isCloseTo(leave, within(leave * 1e-4));
  }

  @ParameterizedTest(name = "from {0} m, rising {1}")
  @CsvSource({"2, -0.5", "2, -0.01", "9000, 0.2", "9000, -0.01"})
  void aRayIntoTheGroundOrOverTheShellMissesIt(double height, double rise) {
    float[] bounds = shell(height, rise);
    assertThat(bounds[1]).isLessThanOrEqualTo(bounds[0]);
  }

  @Test
  void moreCoverageCoversMoreOfTheWeatherMap() {
    double[] shares =
        Arrays.stream(new String[] {"0", "0.5", "1"})
            .mapToDouble(c -> Probe.mean("step(0, weather_map(uv * 4, " + c + ").cover)", 64))
            .toArray();
    assertThat(shares).containsExactly(new double[] {0, 0.5, 1}, within(0.08));
  }

  private static float[] shell(double height, double rise) {
    String heading = "vec3(" + Math.sqrt(1 - rise * rise) + ", " + rise + ", 0)";
    return Probe.components(
        "shell_bounds(origin: vec3(0, " + height + ", 0), heading: " + heading + ")", 2);
  }

  /** The schoolbook root, which doubles can afford; NaN for a miss. */
  private static double crossing(double level, double height, double rise, int side) {
    double start = RADIUS + height;
    double sphere = RADIUS + level;
    double middle = -start * rise;
    return middle + side * Math.sqrt(middle * middle - start * start + sphere * sphere);
  }
}
