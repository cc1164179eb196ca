package dev.cloudloom.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each line of the tables is an expression, a bar, and the components that it should have. */
class KnownValuesTest {
  @ParameterizedTest(name = "{0}")
  @CsvFileSource(
      resources = {"numbers.txt", "places.txt", "distances.txt", "colors.txt", "volumes.txt"},
      delimiter = '|')
  void hasTheValueWorkedOutFromItsDefinition(String expression, String expected) {
    String[] words = expected.split(" +", -1);
    float[] actual = Probe.components(expression, words.length);
    for (int i = 0; i < words.length; i++) {
      assertThat(actual[i])
          .as("component %d of %s", i, expression)
          .isCloseTo(Float.parseFloat(words[i]), within(2e-4f));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ease_in",
        "ease_out",
        "ease_in_out",
        "ease_sine",
        "ease_circle",
        "ease_exponential",
        "ease_back",
        "ease_elastic",
        "ease_bounce",
        "bias",
        "s_curve"
      })
  void easingRunsFromZeroToOneAndStaysThere(String node) {
    assertThat(Probe.components(node + "(vec4(-1, 0, 1, 2))", 4))
        .containsExactly(new float[] {0, 0, 1, 1}, within(1e-6f));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hsv", "oklab", "oklch", "linear", "srgb"})
  void colourSurvivesATripThroughAnotherSpace(String space) {
    String color = "vec4(random_vector(int(pixel.x + pixel.y * 16)).xyz, 1)";
    String trip = "from_%1$s(to_%1$s(%2$s))".formatted(space, color);
    assertThat(Probe.peak("length(" + trip + " - " + color + ")", 16)).isLessThan(1e-4);
  }

  @Test
  void textureFiltersWeighTexelsAsDefined() {
    String body =
        """
        image = texture("src/main/resources/dev/cloudloom/nodes/blue_noise.png")
        spline = [1 / 48, 23 / 48, 23 / 48, 1 / 48]
        cubic = repeat i in 16 carry (total = 0.0) {
          next total = total + texel(image, ivec2(8 + i % 4, 3 + div(i, 4))).r * spline[i % 4] * spline[div(i, 4)]
        }
        left = texel(image, ivec2(9, 4)).r
        right = texel(image, ivec2(10, 4)).r
        output color = vec4(
          sample_cubic(image, vec2(10, 5) / 64).r - cubic,
          sample_color(image, vec2(9.75, 4.5) / 64).r - mix(left, right, 0.25),
          sample_sharp(image, vec2(9.8, 4.2) / 64, magnification: 4).r - left,
          sample_sharp(image, vec2(10.0625, 4.2) / 64, magnification: 4).r - mix(left, right, 0.75),
        )
        """;
    assertThat(pixel(Probe.graph("canvas", body))).containsExactly(new float[4], within(1e-4f));
  }

  @Test
  void colourNodesDrawTheSameInLinearLightGraphs() {
    String body =
        """
        warm = hue_shift(palette_color(palette([#303050, #8090b8]), 1), 100)
        output color = saturation(mix_oklab(warm, from_hsv(vec3(0.3, 0.5, 0.8)), 0.4), 0.7)
        """;
    assertThat(pixel(Probe.graph("sky", body)))
        .containsExactly(pixel(Probe.graph("canvas", body)), within(1e-4f));
  }

  private static float[] pixel(Program program) {
    return Interpreter.render(program, Frame.of(program).withSize(1, 1), 1);
  }
}
