package dev.cloudloom.samples.canvas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayeredSkyTest {
  private static final int SIDE = 64;
  private static final int LIT = 0xffffffff;
  private static final int SHADED = 0xff000080;

  /** A cell of the first layer is 16 pixels square. */
  private static final Sample SKY =
      Sample.of("layered_sky", SIDE, SIDE)
          .with("global_scale=0.0625,0.0625", "scale=1", "shadow_distance=0.25")
          .with("cloud_color=#ffffff", "shadow_color=#000080");

  private static final Sample SHARP = SKY.with("blur=0");

  @Test
  void sumsLayersThatDoubleAndHalveAndThenDithersARemap() {
    // The method written out: y is up, and the wind is 2 units towards 30 degrees.
    String model =
        """
        at = (pixel - 32) / 16 + 3
        wind = vec2(cos(pi / 6), -sin(pi / 6)) * 2
        noise = gradient_noise(at + wind, 1) + gradient_noise(at * 2 + wind / 2, 1) / 2
          + gradient_noise(at * 4 + wind / 4, 1) / 4
        output color = vec4((noise - 0.8) / 0.5 > blue_noise() ? 1.0 : 0.0)
        """;
    Pixels expected = Sample.using("layered_sky", model, SIDE, SIDE).draw();
    Pixels sky = SKY.with("seed=3", "scroll_direction=30", "scroll_speed=0.5").at(4);
    assertThat(sky.share(sky::isDrawn)).isBetween(0.1, 0.6);
    assertThat(sky.share((x, y) -> sky.alpha(x, y) == expected.alpha(x, y))).isGreaterThan(0.999);
  }

  @Test
  void bothOpacityAndShadowAreDithered() {
    Pixels soft = SKY.draw();
    Pixels sharp = SHARP.draw();
    assertThat(soft.colors()).containsOnly(0, LIT, SHADED);
    assertThat(changes(soft, 0, LIT) / (double) soft.count(LIT))
        .isGreaterThan(3.0 * changes(sharp, 0, LIT) / sharp.count(LIT));
    Pixels solid = SKY.with("threshold=0.3", "blur=0.6").draw();
    Pixels banded = SHARP.with("threshold=0.6").draw();
    assertThat(changes(solid, LIT, SHADED) / (double) solid.count(SHADED))
        .isGreaterThan(2.0 * changes(banded, LIT, SHADED) / banded.count(SHADED));
  }

  @Test
  void cloudsStayOnTheWorld() {
    Pixels here = SHARP.draw();
    Pixels moved = SHARP.with("camera_2d=9,-5").draw();
    assertThat(
            here.count(
                (x, y) -> x < SIDE - 9 && y >= 5 && moved.argb(x, y) != here.argb(x + 9, y - 5)))
        .isZero();
    assertThat(moved.agreement(here)).isLessThan(0.8);
  }

  @Test
  void theGrainStaysOnTheScreen() {
    // So broad a blur makes the cover nearly a half everywhere, and leaves only the grain.
    Sample haze = SKY.with("threshold=-500", "blur=1000");
    Pixels here = haze.draw();
    assertThat(here.share(here::isDrawn)).isCloseTo(0.5, within(0.01));
    assertThat(haze.with("camera_2d=9,-5").draw().agreement(here)).isGreaterThan(0.995);
  }

  @Test
  void globalScaleStretchesEachAxis() {
    Pixels round = SHARP.draw();
    Pixels wide = SHARP.sized(SIDE * 3, SIDE).with("global_scale=0.020833334,0.0625").draw();
    assertThat(round.share((x, y) -> wide.alpha(x * 3 + 1, y) == round.alpha(x, y)))
        .isGreaterThan(0.999);
  }

  @ParameterizedTest
  @CsvSource({"0, 4, 0", "90, 0, -4", "270, 0, 4"})
  void theShadowIsTheCloudReadAgainAtAnAngleWithYUp(int angle, int right, int down) {
    Pixels sky = SHARP.with("shadow_angle=" + angle).draw();
    Pixels.Where inner = (x, y) -> x < SIDE - 4 && y >= 4 && y < SIDE - 4 && sky.isDrawn(x, y);
    assertThat(sky.count(SHADED)).isGreaterThan(200);
    assertThat(
            sky.count(
                (x, y) ->
                    inner.holds(x, y)
                        && (sky.argb(x, y) == LIT) != sky.isDrawn(x + right, y + down)))
        .isZero();
  }

  @Test
  void moreLayersAddCloudAndAHigherThresholdRemovesIt() {
    long clear = SKY.draw().count(0);
    assertThat(SKY.with("layer_count=5").draw().count(0)).isLessThan(clear);
    assertThat(SKY.with("layer_count=2").draw().count(0)).isGreaterThan(clear);
    assertThat(SKY.with("threshold=1").draw().count(0)).isGreaterThan(clear);
  }

  /** How often two colours are side by side. */
  private static long changes(Pixels sky, int left, int right) {
    return sky.count((x, y) -> sky.argb(x, y) == left && sky.argb(x + 1, y) == right);
  }
}
