package dev.cloudloom.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is clear has no colour to give, so no node may let it darken what it is mixed with. */
class FringeTest {
  private static final String DISC = "(sdf_circle() < 0 ? #fff : #0000)";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "blur(@, radius: 0.2)",
        "streak(@)",
        "seamless(@, overlap: 0.9)",
        "flow(@, velocity: 0.1, clock: 0.5)",
        "loop_time(resample(@, uv + time * 0.03), clock: 3)",
        "oscillate(#0000, #fff)",
        "bezier(uv.x, #fff, #0000, #fff, #0000)",
        "mix_oklab(#0000, #fff)",
        "palette_crossfade(palette([#0000], [#fff]), row: uv.x)",
        "crossfade(#0000, #fff, uv.x)",
        "bake(@, size: 8)",
        "bake(@, size: 8, exact: true)",
        "bake(@, size: 24, overlap: 0.9)",
        "bake_3d(point.x < 0.5 ? #fff : #0000, size: 4)",
        "bake_3d(point.x < 0.5 ? #fff : #0000, size: 24, overlap: 0.9)"
      })
  void whiteOverWhiteStaysWhite(String call) {
    String picture = call.replace("@", DISC);
    // There must be an edge to go wrong at.
    assertThat(Probe.peak("0.5 - abs(" + picture + ".a - 0.5) > 0.2 ? 1 : 0", 24)).isEqualTo(1);
    assertThat(Probe.peak("1 - over(" + picture + ", #fff).g", 24)).isLessThan(0.5 / 255);
  }

  @Test
  void aColourIsWeightedByItsAlpha() {
    assertThat(Probe.components("crossfade(vec4(1, 0, 0, 0.75) * #fff, #0000ff40, 0.5)", 4))
        .containsExactly(new float[] {0.75f, 0, 0.25f, 0.5f}, within(0.002f));
  }

  @Test
  void whereAllIsClearTheColourIsKept() {
    assertThat(Probe.components("blur(#ff800000)", 4))
        .containsExactly(new float[] {1, 128 / 255f, 0, 0}, within(1e-5f));
  }

  @Test
  void aVec4IsFourNumbers() {
    assertThat(Probe.components("crossfade(vec4(0), vec4(1), 0.25)", 4)).containsOnly(0.25f);
    assertThat(Probe.peak("1 - over(unpremultiply(blur(premultiply" + DISC + ")), #fff).g", 24))
        .isLessThan(1e-5);
  }
}
