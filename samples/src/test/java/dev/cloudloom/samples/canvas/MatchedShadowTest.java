package dev.cloudloom.samples.canvas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchedShadowTest {
  private static final Sample SCENE = Sample.of("matched_shadow", 280, 100).with("backdrop=false");
  private static final Sample SHADOWS = SCENE.with("cloud_opacity=0");

  /** One cloud in mid-picture. Its base is on row 30, and its shadow's on row 96. */
  private static final Sample ONE =
      SCENE.with("clouds=1", "sun_angle=0", "squash=1", "softness=0", "opacity=1");

  private static final int DROP = 66;

  @ParameterizedTest
  @ValueSource(ints = {0, 25})
  void theShadowHasItsCloudsShapeAtEveryMoment(int time) {
    Pixels scene = ONE.at(time);
    assertThat(scene.count((x, y) -> y < 34 && scene.alpha(x, y) == 255)).isGreaterThan(400);
    assertThat(
            scene.count(
                (x, y) -> y < 34 && Math.abs(scene.alpha(x, y) - scene.alpha(x, y + DROP)) > 1))
        .isZero();
  }

  @Test
  void theShadowKeepsPaceWithItsCloud() {
    Sample slanted = ONE.with("sun_angle=20", "squash=0.5");
    double cloud = middle(slanted.at(10), 0, 50) - middle(slanted.at(0), 0, 50);
    double shadow = middle(slanted.at(10), 50, 100) - middle(slanted.at(0), 50, 100);
    assertThat(cloud).isCloseTo(20, within(1.0));
    assertThat(shadow).isCloseTo(cloud, within(0.5));
  }

  @ParameterizedTest
  @ValueSource(ints = {-45, 45})
  void theShadowFallsAwayFromTheSunAndItsTopFallsFurthest(int angle) {
    Pixels overhead = ONE.draw();
    Pixels slanted = ONE.with("sun_angle=" + angle).draw();
    for (int row : new int[] {82, 92}) {
      double height = 96 + DROP - (row + 0.5);
      assertThat(middle(slanted, row, row + 1) - middle(overhead, row, row + 1))
          .isCloseTo(-Math.signum(angle) * height, within(1.0));
    }
  }

  @Test
  void shadowsAreFaintAndDoNotDarkenWhereTheyOverlap() {
    Sample crowd = SHADOWS.sized(140, 50).with("clouds=12", "squash=1");
    Pixels shadows = crowd.draw();
    assertThat(shadows.alphas().getMax()).isEqualTo(56);
    assertThat(shadows.share((x, y) -> shadows.alpha(x, y) == 56)).isGreaterThan(0.1);
  }

  @Test
  void softnessBlursTheEdge() {
    Pixels sharp = ONE.with("cloud_opacity=0").draw();
    Pixels soft = ONE.with("cloud_opacity=0", "softness=0.018").draw();
    assertThat(penumbra(soft)).isGreaterThan(penumbra(sharp) * 3 / 2);
  }

  @Test
  void noShadowFallsOnTheSky() {
    Pixels shadows = SHADOWS.sized(140, 50).with("squash=1").draw();
    assertThat(shadows.rows(shadows::isDrawn).getMin()).isEqualTo(28);
  }

  private static long penumbra(Pixels shadow) {
    return shadow.count((x, y) -> shadow.alpha(x, y) > 10 && shadow.alpha(x, y) < 245);
  }

  private static double middle(Pixels scene, int top, int bottom) {
    return scene.columns((x, y) -> y >= top && y < bottom && scene.alpha(x, y) > 127).getAverage();
  }
}
