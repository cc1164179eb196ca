package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.engines.Hosts;
import dev.cloudloom.samples.engines.Matrix;
import dev.cloudloom.samples.engines.Shot;
import dev.cloudloom.samples.engines.Staging;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/**
 * A cloud layer from 1,000 to 3,000 m, from every side. The engines get a real mountain and must
 * find it in their depth buffers; the reference gets its distance by arithmetic. What is asserted
 * of the reference pictures holds for the engines because they must draw the same ones.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class VolumeViewsTest {
  private static final int WIDTH = 32;
  private static final int HEIGHT = 32;
  private static final int CLEAR = 0;
  private static final int THICK = 200;

  /** It stands on the ground, and its peak is 1,500 m above the layer. */
  private static final Staging WHOLE = new Staging.Mountain(0, 4500, -5000, 4500);

  /**
   * In its view the corners of the near face fall on corners of pixels. SwiftShader rounds any
   * others, which at this size moves the slope by many metres.
   */
  private static final Staging SUMMIT = new Staging.Mountain(0, 5500, -8000, 4000);

  private final Shot below = level("below", 200);
  private final Shot inside = level("inside", 2600);
  private final Shot above = level("above", 3600);
  private final Shot flat = view("without_peak", "0,5000,0", "0,5000,-1", 90);
  private final Shot peak = view("peak", "0,5000,0", "0,5000,-1", 90).staged(SUMMIT);
  private final Shot foot = view("foot", "0,200,4000", "0,200,-5000", 60).staged(WHOLE);
  private final Matrix matrix =
      new Matrix("volume_views", List.of(below, inside, above, peak, foot));

  @TestFactory
  Stream<DynamicTest> everyViewDrawsTheReferencePicture() {
    return matrix.on(Hosts.SCENES);
  }

  @Test
  void cloudsAreOverheadFromBelow() {
    assertThat(opacity(below, 0, HEIGHT / 3)).isGreaterThan(THICK / 2.0);
    assertThat(opacity(below, HEIGHT / 2, HEIGHT)).isEqualTo(CLEAR);
  }

  @Test
  void cloudsAreAllAroundFromInside() {
    assertThat(opacity(inside, 0, HEIGHT / 2)).isGreaterThan(THICK / 4.0);
    assertThat(opacity(inside, HEIGHT / 2, HEIGHT)).isGreaterThan(THICK / 4.0);
  }

  @Test
  void cloudsAreUnderfootFromAbove() {
    assertThat(opacity(above, 0, HEIGHT / 2)).isEqualTo(CLEAR);
    assertThat(opacity(above, HEIGHT * 2 / 3, HEIGHT)).isGreaterThan(THICK / 2.0);
  }

  /** Down the middle of the picture: the summit hides the clouds, which hide the foot. */
  @Test
  void aPeakPiercesTheLayer() {
    Picture with = matrix.reference(peak);
    Picture without = matrix.reference(flat);
    int hidden = 0;
    int inFront = 0;
    for (int y = 0; y < HEIGHT; y++) {
      for (int x = WIDTH / 2 - 4; x < WIDTH / 2 + 4; x++) {
        hidden += without.argb(x, y) >>> 24 > THICK && with.argb(x, y) >>> 24 == CLEAR ? 1 : 0;
        inFront += y > HEIGHT * 2 / 3 && with.argb(x, y) >>> 24 > THICK ? 1 : 0;
      }
    }
    assertThat(hidden).as("pixels of cloud behind the summit").isGreaterThan(20);
    assertThat(inFront).as("pixels of cloud before the slope").isGreaterThan(10);
  }

  /** The mean alpha of some rows, 0..255. */
  private double opacity(Shot shot, int fromRow, int toRow) {
    Picture picture = matrix.reference(shot);
    double sum = 0;
    for (int i = fromRow * WIDTH; i < toRow * WIDTH; i++) {
      sum += picture.argb()[i] >>> 24;
    }
    return sum / ((toRow - fromRow) * WIDTH);
  }

  /** Looks at the horizon, which crosses the middle of the picture. */
  private static Shot level(String name, int height) {
    return view(name, "0," + height + ",0", "0," + height + ",-5000", 60);
  }

  private static Shot view(String name, String camera, String lookAt, int fov) {
    String[] settings = {"camera=" + camera, "look_at=" + lookAt, "fov=" + fov, "uCoverage=0.6"};
    return Shot.of(name, TestGraphs.sample("volumetric_clouds", settings), WIDTH, HEIGHT);
  }
}
