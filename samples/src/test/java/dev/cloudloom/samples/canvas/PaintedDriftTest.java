package dev.cloudloom.samples.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Texture;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PaintedDriftTest {
  private static final int SIDE = 64;
  private static final Sample DRIFT =
      Sample.of("painted_drift", SIDE, SIDE).with("sprite_region=0,0,1,1");

  /** Red counts columns and green rows, four to a texel, so a pixel shows where it was read. */
  private static final Texture RULER =
      sheet(SIDE, (x, y) -> 0xff000000 | (x * 4) << 16 | (y * 4) << 8);

  @Test
  void withNoVariationItIsThePainting() {
    assertThat(DRIFT.with("variation_distort=0", "variation_alpha=0").onSprite(RULER, 5).texture())
        .isEqualTo(RULER);
  }

  @Test
  void theDefaultWarpIsTiny() {
    // Half of 0.012, in 256ths of the sprite.
    assertThat(greatestPush(DRIFT.onSprite(RULER, 0))).isBetween(1, 2);
  }

  @Test
  void aLargeWarpDiesAwayAtTheEdges() {
    Pixels bent = DRIFT.with("variation_distort=0.2").onSprite(RULER, 0);
    assertThat(greatestPush(bent)).isBetween(15, 26);
    assertThat(bent.count((x, y) -> (x == 0 || x == SIDE - 1) && red(bent, x, y) != x * 4))
        .isZero();
    assertThat(bent.count((x, y) -> (y == 0 || y == SIDE - 1) && green(bent, x, y) != y * 4))
        .isZero();
  }

  @Test
  void neverReadsANeighbourOnTheSheet() {
    Texture blueAmongRed = sheet(16, (x, y) -> x / 4 == 1 && y / 4 == 1 ? 0xff0000ff : 0xffff0000);
    Sample middle =
        DRIFT.with(
            "sprite_region=0.25,0.25,0.25,0.25", "variation_distort=0.25", "variation_alpha=0");
    assertThat(middle.onSprite(blueAmongRed, 3).colors()).containsOnly(0xff0000ff);
  }

  @Test
  void eachInstanceHasItsOwnWarpAndPatches() {
    assertThat(DRIFT.program().parameters())
        .filteredOn(parameter -> parameter.storage() == Parameter.Storage.INSTANCE)
        .extracting(Parameter::name)
        .containsExactly("unique_seed");
    for (String off : new String[] {"variation_distort=0", "variation_alpha=0"}) {
      Sample one = DRIFT.with(off);
      assertThat(one.with("unique_seed=2").onSprite(RULER, 0).agreement(one.onSprite(RULER, 0)))
          .isLessThan(0.5);
    }
  }

  @Test
  void patchesThinTheCloudByNoMoreThanAsked() {
    IntSummaryStatistics alphas =
        DRIFT.with("variation_alpha=0.4").onSprite(Texture.WHITE, 0).alphas();
    assertThat(alphas.getMin()).isGreaterThanOrEqualTo(153);
    assertThat(alphas.getMax() - alphas.getMin()).isGreaterThan(50);
  }

  @Test
  void driftsTooSlowlyToSeeFromFrameToFrame() {
    Sample warp = DRIFT.with("variation_alpha=0");
    Pixels start = warp.onSprite(RULER, 0);
    assertThat(warp.onSprite(RULER, 1 / 60.0).agreement(start)).isGreaterThan(0.99);
    assertThat(warp.onSprite(RULER, 20).agreement(start)).isLessThan(0.5);
    assertThat(warp.with("drift_speed=0").onSprite(RULER, 20)).isEqualTo(start);
  }

  @Test
  void keepsTheSpritesTint() {
    assertThat(
            DRIFT
                .with("variation_alpha=0", "sprite_tint=#ff804066")
                .onSprite(Texture.WHITE, 0)
                .colors())
        .containsOnly(0x66ff8040);
  }

  @Test
  void theSheetIsWhatItsGraphPaintsAndEachCloudHasAClearBorder() {
    Pixels sheet = Pixels.read("art/cloud_sheet.png");
    int width = sheet.width() / 2;
    int height = sheet.height() / 3;
    assertThat(
            sheet.count(
                (x, y) -> ((x + 2) % width < 4 || (y + 2) % height < 4) && sheet.isDrawn(x, y)))
        .isZero();
    // Over 765 of the 768 columns, each pixel's centre is that of every ninth of the sheet's.
    Pixels small =
        Sample.of("art/cloud_sheet", 85, 64).with("sprite_region=0,0,0.99609375,1").draw();
    assertThat(
            small.share(
                (x, y) ->
                    Math.abs(small.alpha(x, y) - sheet.alpha(x * 9 + 4, y * 9 + 4)) <= 2
                        && Math.abs(red(small, x, y) - red(sheet, x * 9 + 4, y * 9 + 4)) <= 2))
        .isGreaterThan(0.995);
  }

  private static int greatestPush(Pixels bent) {
    return IntStream.range(0, SIDE * SIDE)
        .map(i -> Math.abs(red(bent, i % SIDE, i / SIDE) - i % SIDE * 4))
        .max()
        .orElseThrow();
  }

  private static int red(Pixels picture, int x, int y) {
    return picture.argb(x, y) >> 16 & 255;
  }

  private static int green(Pixels picture, int x, int y) {
    return picture.argb(x, y) >> 8 & 255;
  }

  private static Texture sheet(int side, IntBinaryOperator argb) {
    int[] pixels = new int[side * side];
    Arrays.setAll(pixels, i -> argb.applyAsInt(i % side, i / side));
    return new Texture(side, side, 1, pixels);
  }
}
