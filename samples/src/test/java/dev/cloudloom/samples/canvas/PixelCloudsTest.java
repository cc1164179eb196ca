package dev.cloudloom.samples.canvas;

import static dev.cloudloom.samples.canvas.Pixels.extent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.assets.Png;
import dev.cloudloom.compiler.ir.Parameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PixelCloudsTest {
  private static final String PICTURES = "src/test/resources/dev/cloudloom/samples/canvas/";
  private static final int OUTLINE = 0xff303050;
  private static final int SHADOW = 0xff8090b8;
  private static final int MIDDLE = 0xffc0d0e8;
  private static final int HIGHLIGHT = 0xffffffff;
  private static final Sample CLOUD =
      Sample.of("pixel_clouds", 128, 40).with("rect_size=128,40", "avg_radius=14");

  /** Godot drew these pictures from the shader that the sample is to replace, turned upright. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          default | 0   | seed=1
          seed4   | 2.5 | seed=4 puffs=5 avg_radius=26
          long    | 7.3 | seed=12.5 puffs=16 avg_radius=18 rect_size=320,48 anim_fps=0 anim_amount=0.15
          wide    | 5.49 | seed=56.5 puffs=10 avg_radius=34 rect_size=200,90 anim_fps=6 num_colors=3
          """)
  void matchesTheClassicShader(String picture, double time, String settings) {
    Pixels expected = Pixels.read(PICTURES + "pixel_clouds_" + picture + ".png");
    Sample classic = Sample.of("pixel_clouds", expected.width(), expected.height());
    Pixels actual = classic.with("classic_random=true").with(settings.split(" ", -1)).at(time);
    assertThat(actual.agreement(expected)).isGreaterThanOrEqualTo(0.998);
  }

  @Test
  void keepsTheClassicShadersParameters() {
    assertThat(CLOUD.program().parameters())
        .filteredOn(parameter -> parameter.storage() == Parameter.Storage.INSTANCE)
        .extracting(Parameter::name)
        .contains("seed", "avg_radius", "puffs", "alpha");
    assertThat(CLOUD.program().parameters())
        .extracting(Parameter::name)
        .contains("rect_size", "palette", "num_colors", "palette_idx", "dither", "draw_outline")
        .contains("shade_offset", "shade_contrast", "anim_fps", "anim_amount");
  }

  @Test
  void standsUprightOnAFlatBaseAndIsTallestInTheMiddle() {
    Pixels cloud = CLOUD.draw();
    IntSummaryStatistics base = cloud.columns((x, y) -> y == 39 && cloud.argb(x, y) == OUTLINE);
    assertThat(base.getCount()).isEqualTo(extent(base)).isGreaterThan(70);
    int top = cloud.rows(cloud::isDrawn).getMin();
    assertThat(cloud.columns((x, y) -> y == top && cloud.isDrawn(x, y)).getAverage())
        .isCloseTo(64, within(20.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"stretch=1", "stretch=3"})
  void theOutlineIsClosedAndOnePixelWide(String stretch) {
    Pixels cloud = CLOUD.with(stretch, "puffs=2").draw();
    Pixels.Where fill = (x, y) -> cloud.isDrawn(x, y) && cloud.argb(x, y) != OUTLINE;
    Pixels.Where beside =
        (x, y) ->
            fill.holds(x - 1, y)
                || fill.holds(x + 1, y)
                || fill.holds(x, y - 1)
                || fill.holds(x, y + 1);
    Pixels.Where near =
        (x, y) -> IntStream.range(0, 9).anyMatch(i -> fill.holds(x + i % 3 - 1, y + i / 3 - 1));
    assertThat(cloud.count(OUTLINE)).isGreaterThan(60);
    assertThat(cloud.count((x, y) -> !cloud.isDrawn(x, y) && beside.holds(x, y))).isZero();
    assertThat(cloud.count((x, y) -> y < 39 && cloud.isDrawn(x, y) && !near.holds(x, y)))
        .isLessThan(4);
  }

  @Test
  void theOutlineCanBeLeftOut() {
    Pixels outlined = CLOUD.draw();
    Pixels bare = CLOUD.with("draw_outline=false").draw();
    assertThat(
            bare.share(
                (x, y) ->
                    bare.argb(x, y) == (outlined.argb(x, y) == OUTLINE ? 0 : outlined.argb(x, y))))
        .isOne();
  }

  @Test
  void usesOneRowOfThePaletteAndAsManyColoursAsAsked() {
    assertThat(CLOUD.draw().colors()).containsOnly(0, OUTLINE, SHADOW, MIDDLE, HIGHLIGHT);
    assertThat(CLOUD.with("num_colors=2").draw().colors()).containsOnly(0, OUTLINE, SHADOW);
    assertThat(CLOUD.with("palette_idx=1").draw().colors())
        .containsOnly(0, 0xff4a2545, 0xffb8607a, 0xfff0a080, 0xffffe8c0);
  }

  @Test
  void fillsAreOpaqueTheOutlineKeepsItsAlphaAndFadingTakesTheLesser(@TempDir Path folder)
      throws IOException {
    byte[] png = Png.encode(2, 1, new int[] {0x66101010, 0x33202020});
    Path palette = Files.write(folder.resolve("glass.png"), png);
    Sample glassy = CLOUD.with("palette=" + palette, "num_colors=2");
    assertThat(glassy.draw().colors()).containsOnly(0, 0x66101010, 0xff202020);
    assertThat(glassy.with("alpha=0.6").draw().colors()).containsOnly(0, 0x66101010, 0x99202020);
    assertThat(glassy.with("alpha=0.2").draw().colors()).containsOnly(0, 0x33101010, 0x33202020);
  }

  @Test
  void isLitFromTheUpperLeft() {
    Pixels cloud = CLOUD.with("puffs=1", "avg_radius=20").draw();
    Pixels.Where lit = (x, y) -> cloud.argb(x, y) == HIGHLIGHT;
    Pixels.Where dark = (x, y) -> cloud.argb(x, y) == SHADOW;
    assertThat(cloud.columns(lit).getAverage()).isLessThan(cloud.columns(dark).getAverage() - 2);
    assertThat(cloud.rows(lit).getAverage()).isLessThan(cloud.rows(dark).getAverage() - 2);
  }

  @Test
  void offsetDarkensAndContrastNarrowsTheMiddleShade() {
    Pixels plain = CLOUD.draw();
    assertThat(CLOUD.with("shade_offset=0.5").draw().count(SHADOW))
        .isGreaterThan(plain.count(SHADOW) * 3 / 2);
    assertThat(CLOUD.with("shade_contrast=12").draw().count(MIDDLE))
        .isLessThan(plain.count(MIDDLE) / 2);
  }

  @Test
  void ditheringSpecklesTheBordersOfBands() {
    assertThat(specks(CLOUD.draw()))
        .isGreaterThan(10 * (1 + specks(CLOUD.with("dither=false").draw())));
  }

  @Test
  void aLargerRectangleOrAMovedCameraOnlyEnlargesTheSameArtPixels() {
    Pixels art = CLOUD.draw();
    Pixels large = CLOUD.sized(384, 80).with("camera_2d=13,7").draw();
    assertThat(large.share((x, y) -> large.argb(x, y) == art.argb(x / 3, y / 2))).isOne();
  }

  @Test
  void breathesInStepsSmoothlyOrNotAtAll() {
    assertThat(CLOUD.at(1.12)).isEqualTo(CLOUD.at(1.01)).isNotEqualTo(CLOUD.at(1.13));
    Sample smooth = CLOUD.with("anim_fps=0");
    assertThat(smooth.at(1)).isEqualTo(CLOUD.at(1.12)).isNotEqualTo(smooth.at(1.12));
    Sample still = CLOUD.with("anim_amount=0");
    assertThat(still.at(0)).isEqualTo(still.at(3));
  }

  @Test
  void seedPuffsRadiusAndStretchShapeTheCloud() {
    Sample small = CLOUD.with("puffs=3");
    Pixels plain = small.draw();
    assertThat(small.with("seed=2").draw().agreement(plain)).isLessThan(0.95);
    assertThat(length(small.with("puffs=6").draw())).isGreaterThan(length(plain) * 3 / 2);
    assertThat(length(small.with("avg_radius=7").draw())).isCloseTo(length(plain) / 2, within(2));
    Pixels stretched = small.with("stretch=2").draw();
    assertThat(length(stretched)).isCloseTo(length(plain) * 2, within(4));
    assertThat(stretched.rows(stretched::isDrawn).getMin())
        .isCloseTo(plain.rows(plain::isDrawn).getMin(), within(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"puffs=20", "avg_radius=60", "stretch=4"})
  void fitKeepsACloudFromBeingCutOff(String large) {
    assertThat(cutOff(CLOUD.with(large).draw())).isPositive();
    Pixels fitted = CLOUD.with(large, "fit=true").draw();
    assertThat(cutOff(fitted)).isZero();
    assertThat(length(fitted)).isGreaterThan(96);
  }

  private static long cutOff(Pixels cloud) {
    return cloud.count(
        (x, y) -> cloud.isOnBorder(x, y) && cloud.isDrawn(x, y) && cloud.argb(x, y) != OUTLINE);
  }

  private static int length(Pixels cloud) {
    return extent(cloud.columns(cloud::isDrawn));
  }

  /** Pixels unlike all four of their neighbours. */
  private static long specks(Pixels cloud) {
    return cloud.count(
        (x, y) ->
            cloud.argb(x, y) != OUTLINE
                && IntStream.of(
                        cloud.argb(x - 1, y),
                        cloud.argb(x + 1, y),
                        cloud.argb(x, y - 1),
                        cloud.argb(x, y + 1))
                    .noneMatch(neighbour -> neighbour == cloud.argb(x, y)));
  }
}
