package dev.cloudloom.samples;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.engines.Hosts;
import dev.cloudloom.samples.engines.Matrix;
import dev.cloudloom.samples.engines.Shot;
import dev.cloudloom.samples.engines.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * A rectangle stays put in the world while a 2D camera moves over it. Each view is held against the
 * reference; then the two views are held against each other, which needs no reference at all.
 */
class MovingCameraTest {
  private static final int WIDTH = 200;
  private static final int HEIGHT = 96;

  /** A multiple of no dither pattern's size. */
  private static final int RIGHT = 13;

  private static final int DOWN = 7;

  private static final Staging WHOLE_VIEW = new Staging.Pinned(700, -500, 600, 400);
  private static final Staging ONE_CLOUD = new Staging.Pinned(870, -335, 256, 64);
  private static final int ALL = 0xffffffff;
  private static final int RED = 0x00ff0000;
  private static final int GREEN = 0x0000ff00;

  private static final String ANCHORS =
      """
      cloudloom 1
      graph anchors : canvas {
        by_world = (int(floor(world.x)) * 5 + int(floor(world.y)) * 3) % 16
        by_screen = (int(screen_pixel.x) * 5 + int(screen_pixel.y) * 3) % 16
        output color = vec3(by_world / 15, by_screen / 15, fract(camera_2d.x / 50))
      }
      """;

  @TestFactory
  Stream<DynamicTest> patternsStayWhereTheyAreAnchored() {
    List<Shot> shots = new ArrayList<>();
    shots.addAll(views(TestGraphs.compile(new Source("anchors.cloud", ANCHORS)), WHOLE_VIEW));
    shots.addAll(views(TestGraphs.sample("pixel_clouds"), ONE_CLOUD));
    shots.addAll(views(TestGraphs.sample("layered_sky"), WHOLE_VIEW));
    Program undithered = TestGraphs.sample("layered_sky", "blur=0", "shadow_color=#fff6ea");
    shots.addAll(views("layered_sky_shapes", undithered, WHOLE_VIEW));
    Matrix matrix = new Matrix("moving_camera", shots);
    return Stream.concat(
        matrix.on(List.of()),
        Hosts.SCENES.stream()
            .map(host -> dynamicTest(host.name(), () -> check(matrix.check(host)))));
  }

  private static void check(Map<String, Picture> pictures) {
    assertThat(kept(pictures, "anchors", RED, RIGHT, DOWN)).as("world, on the world").isOne();
    assertThat(kept(pictures, "anchors", RED, 0, 0)).as("world, on the screen").isZero();
    assertThat(kept(pictures, "anchors", GREEN, 0, 0)).as("screen_pixel, on the screen").isOne();
    assertThat(kept(pictures, "pixel_clouds", ALL, RIGHT, DOWN))
        .as("the Bayer pattern, on its cloud")
        .isOne();
    assertThat(kept(pictures, "layered_sky_shapes", ALL, RIGHT, DOWN))
        .as("the sky's shapes, on the world")
        .isGreaterThan(0.995);
    assertThat(kept(pictures, "layered_sky", ALL, RIGHT, DOWN))
        .as("the sky's grain, on the world")
        .isLessThan(0.9);
  }

  private static List<Shot> views(Program program, Staging staging) {
    return views(program.name(), program, staging);
  }

  private static List<Shot> views(String name, Program program, Staging staging) {
    return List.of(
        Shot.of(name + ".before", from(program, 1000, -300), WIDTH, HEIGHT).staged(staging),
        Shot.of(name + ".after", from(program, 1000 + RIGHT, -300 + DOWN), WIDTH, HEIGHT)
            .staged(staging));
  }

  private static Program from(Program program, int x, int y) {
    return program.withDefaults(
        program.defaults().with(Scene.CAMERA_2D, Literal.of(Type.VEC2, x, y)));
  }

  /** The share of the later view that the earlier one showed, further right and down. */
  private static double kept(
      Map<String, Picture> pictures, String name, int channels, int right, int down) {
    Picture before = requireNonNull(pictures.get(name + ".before"));
    Picture after = requireNonNull(pictures.get(name + ".after"));
    double same = 0;
    for (int y = 0; y < HEIGHT - down; y++) {
      for (int x = 0; x < WIDTH - right; x++) {
        same += ((after.argb(x, y) ^ before.argb(x + right, y + down)) & channels) == 0 ? 1 : 0;
      }
    }
    return same / ((WIDTH - right) * (HEIGHT - down));
  }
}
