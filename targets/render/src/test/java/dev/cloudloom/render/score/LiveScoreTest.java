package dev.cloudloom.render.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.nodes.StandardLibrary;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.live.LiveRenderer;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The measures, on cases whose answers are known. */
class LiveScoreTest {
  private static final Compiler COMPILER = new Compiler(new StandardLibrary(), new AssetFiles());
  private static final String WAVES =
      "0.5 + 0.4 * sin(direction.x * 9 + direction.z * 5 + time * 3)";

  private static Program sky(String body) {
    String text = "cloudloom 2\ngraph g : sky {\n" + body + "\n}";
    return COMPILER.compile(new Source("g.cloud", text), Path.of("."), Overrides.NONE);
  }

  private static IntFunction<Frame> frames(Program program, CameraMotion motion) {
    return motion.frames(program, Frame.of(program).withSize(32, 16));
  }

  /** Scores one graph's live picture against another's exact one. */
  private static LiveScore score(Program played, Program truth) {
    try (LiveRenderer live = Engine.REFERENCE.openLive(played, 1);
        Renderer exact = Engine.REFERENCE.open(truth, 1)) {
      return LiveScore.of(played, live, exact, frames(played, CameraMotion.ROAMING));
    }
  }

  private static Picture row(int... argb) {
    var picture = new Picture(argb.length, 1);
    System.arraycopy(argb, 0, picture.argb(), 0, argb.length);
    return picture;
  }

  @Test
  void theMetricsOfSmallPictures() {
    Picture black = row(0xff000000, 0xff000000);
    Picture dark = row(0xff0a0a0a, 0xff0a0a0a);
    Picture step = row(0xff000000, 0xff141414);
    assertThat(ImageMetrics.decibels(ImageMetrics.meanSquaredError(black, dark)))
        .isCloseTo(28.13, within(0.01));
    assertThat(ImageMetrics.meanSquaredError(row(0x00ffffff), row(0x00000000))).isZero();
    assertThat(ImageMetrics.meanSquaredError(row(0xff000000), row(0))).isEqualTo(128 * 128);
    assertThat(ImageMetrics.meanSquaredGradient(step)).isEqualTo(20 * 20 / 2);
    assertThat(ImageMetrics.meanSquaredFlicker(dark, dark, black, black)).isZero();
    assertThat(ImageMetrics.meanSquaredFlicker(black, dark, black, black)).isEqualTo(100);
  }

  @Test
  void inOneSecondTheCameraAndTheSunMoveAsStated() {
    Program program = sky("output color = 1");
    Frame start = frames(program, CameraMotion.ROAMING).apply(0);
    Frame later = frames(program, CameraMotion.ROAMING).apply(CameraMotion.FPS);
    assertThat(later.time()).isEqualTo(1);
    // The preview looks from (0, 2, 0) to (0, 6, -10).
    assertThat(numbers(later.settings().literal(Scene.CAMERA)))
        .containsExactly(new double[] {0, 2, -30}, within(1e-4));
    assertThat(numbers(later.settings().literal(Scene.LOOK_AT)))
        .containsExactly(new double[] {10, 6, -30}, within(1e-4));
    double[] a = numbers(start.settings().literal(Scene.SUN_DIRECTION));
    double[] b = numbers(later.settings().literal(Scene.SUN_DIRECTION));
    double chord = Math.hypot(Math.hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
    assertThat(Math.toDegrees(chord / Math.hypot(Math.hypot(a[0], a[1]), a[2])))
        .isCloseTo(0.25, within(1e-4));
  }

  private static double[] numbers(Literal vector) {
    return IntStream.range(0, 3).mapToDouble(vector::number).toArray();
  }

  @Test
  void aGraphWithoutACacheIsPerfectAndAFrozenOrFlatOneIsNot() {
    Program exact = sky("output color = " + WAVES);
    assertThat(score(exact, exact)).isEqualTo(new LiveScore(99, 1, 0, 99, 99));

    LiveScore frozen = score(sky("output color = " + WAVES.replace("time", "0")), exact);
    assertThat(frozen.firstDb()).isEqualTo(99);
    assertThat(frozen.db()).isLessThan(20);
    assertThat(frozen.flicker()).isGreaterThan(1);
    assertThat(score(sky("output color = 0.5"), exact).edges()).isZero();
  }

  @Test
  void countedTexelsAreThoseThatAPlayerDrawsAndEachHasItsLoopAndItsReads() {
    Program program =
        sky(
            """
            param steps: int = 20 in 1..64
            param ramp: palette = palette([#000, #fff])
            walk = repeat i in steps carry (total = 0.0) {
              next total = total + sample(ramp, direction.xy + float(i) * 0.1).r
            }
            output color = cache(walk.total / 20, frames: 4)
            """);
    IntFunction<Frame> frames = frames(program, CameraMotion.STILL);
    LiveWork work = LiveWork.of(program, frames, 1);
    assertThat(work.exact().iterations()).isEqualTo(20 * 32 * 16);
    assertThat(work.exact().textureReads()).isEqualTo(20 * 32 * 16);
    // A dome is a disc with a margin, and the texels in its image's corners do nothing.
    assertThat(work.live().iterations() / (20 * work.texels())).isStrictlyBetween(Math.PI / 4, 1.0);
    assertThat(work.bufferBytes()).isEqualTo(3 * 64 * 64 * 8);

    try (LiveRenderer live = Engine.REFERENCE.openLive(program, 1)) {
      live.advance(frames.apply(0));
      assertThat(live.texelsDrawn()).isEqualTo(work.firstTexels());
      IntStream.range(1, 9).mapToObj(frames).forEach(live::advance);
      assertThat((live.texelsDrawn() - work.firstTexels()) / 8.0).isEqualTo(work.texels());
    }
  }
}
