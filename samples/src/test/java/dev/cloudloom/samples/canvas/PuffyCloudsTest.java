package dev.cloudloom.samples.canvas;

import static dev.cloudloom.samples.canvas.Pixels.extent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PuffyCloudsTest {
  private static final int PURPLE = 0xff83769c;
  private static final int GREY = 0xffc2c3c7;
  private static final int WHITE = 0xfffff1e8;
  private static final int SKY = 0xff29adff;
  private static final Sample SKYFUL = Sample.of("puffy_clouds", 192, 108);

  /** One still cloud, whose lane is 96 + 2 × 33 pixels long. */
  private static final Sample ONE =
      SKYFUL.sized(96, 96).with("rect_size=96,96", "clouds=1", "radius=6", "bob=0");

  @Test
  void drawsSeveralCloudsInThreeOfPico8sColours() {
    Pixels sky = SKYFUL.draw();
    assertThat(sky.colors()).containsOnly(PURPLE, GREY, WHITE, SKY);
    assertThat(sky.count(WHITE)).isGreaterThan(2 * (sky.count(GREY) + sky.count(PURPLE)));
    assertThat(sky.count(SKY)).isLessThan(SKYFUL.with("clouds=1").draw().count(SKY) - 1000);
  }

  @Test
  void paintsEveryCircleInOneColourBeforeTheNextEachAPixelHigherAndSmaller() {
    int[][] circles = {{10, 12, 7}, {17, 14, 5}, {13, 20, 6}};
    String list = "[vec3(10, 12, 7), vec3(17, 14, 5), vec3(13, 20, 6)][index]";
    String body =
        """
        coat = three_coats(%s, 3, floor(pixel))
        output color = coat < 0 ? vec4(0) : [#83769c, #c2c3c7, #fff1e8][coat]
        """
            .formatted(list);
    Pixels cloud = Sample.using("puffy_clouds", body, 32, 32).draw();
    int[] coats = {PURPLE, GREY, WHITE};
    int[] painted = new int[32 * 32];
    for (int coat = 0; coat < 3; coat++) {
      for (int[] circle : circles) {
        for (int i = 0; i < painted.length; i++) {
          int y = i / 32;
          if (Math.hypot(i % 32 - circle[0], y - (circle[1] - coat)) < circle[2] - coat + 0.5) {
            painted[i] = coats[coat];
          }
        }
      }
    }
    assertThat(cloud.texture().argb()).containsExactly(painted);
  }

  @Test
  void eachCircleBobsByItsOwnOneToFourPixelsOnceASecond() {
    // A column for each circle and a row for each 32nd of a second; alpha is its y, plus 100.
    String body =
        "output color = vec4(retime(bobbing_circle(int(pixel.x), 24).y, floor(pixel.y) / 32) + 100) / 255";
    Pixels heights = Sample.using("puffy_clouds", body, 24, 64).draw();
    int[] swings =
        IntStream.range(0, 24)
            .map(
                x ->
                    extent(IntStream.range(0, 32).map(y -> heights.alpha(x, y)).summaryStatistics())
                        - 1)
            .toArray();
    assertThat(IntStream.of(swings).boxed())
        .allMatch(swing -> swing >= 2 && swing <= 8)
        .contains(3, 5, 7);
    assertThat(heights.count((x, y) -> y < 32 && heights.alpha(x, y) != heights.alpha(x, y + 32)))
        .isZero();
    assertThat(
            heights
                .columns((x, y) -> y == 0 && heights.alpha(x, 4) > heights.alpha(x, 28))
                .getCount())
        .as("circles on their way down at time 0")
        .isBetween(4L, 20L);
  }

  @Test
  void scrollsTenPixelsASecondAndWrapsAroundOutOfSight() {
    Pixels start = ONE.at(2);
    Pixels later = ONE.at(3);
    assertThat(start.count(WHITE)).isPositive();
    assertThat(start.count((x, y) -> x < 86 && later.argb(x + 10, y) != start.argb(x, y))).isZero();
    assertThat(ONE.at(2 + 16.2)).isEqualTo(start);
    for (int second = 0; second < 17; second++) {
      Pixels sky = ONE.at(second);
      IntSummaryStatistics cloud = sky.columns((x, y) -> sky.argb(x, y) != SKY);
      assertThat(cloud.getCount() == 0 || extent(cloud) < 48)
          .as("one piece at %d s", second)
          .isTrue();
    }
  }

  @Test
  void aFarCloudMovesLessWithTimeAndWithTheCamera() {
    // Of two clouds, the far one is low in the picture and 0.7 as near.
    Sample two = ONE.sized(192, 128).with("rect_size=192,128", "clouds=2", "camera_2d=-150,0");
    Pixels start = two.draw();
    for (Pixels moved : new Pixels[] {two.at(1), two.with("camera_2d=-160,0").draw()}) {
      assertThat(middle(moved, true) - middle(start, true)).isCloseTo(10, within(0.01));
      assertThat(middle(moved, false) - middle(start, false)).isCloseTo(7, within(0.01));
    }
  }

  private static double middle(Pixels sky, boolean upper) {
    return sky.columns((x, y) -> (y < 56) == upper && sky.argb(x, y) != SKY).getAverage();
  }
}
