package dev.cloudloom.render.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The clock in an exported class: late times, changes of speed, and queries. */
final class KernelClockTest {
  private static final int WIDTH = 12;

  /** Red moves as a whole, and green at a speed for each column. */
  private static final Program WAVES = waves("");

  private static Program waves(String more) {
    return Kernels.canvas(
        """
          param speed: float = 20
          wave = sin(pixel.x * 2 + time * speed)
          own = cos(floor(pixel.x) * (time * speed) * 0.125)
          output color = vec4(wave, own, 0, 1)
          query wave(pixel, time) = wave
          """
            + more);
  }

  @ParameterizedTest
  @EnumSource
  void aLateFrameAndItsQueryShowTheTruePhase(Flavour flavour) throws ReflectiveOperationException {
    try (LoadedKernel kernel = Kernels.load(WAVES, flavour, 1)) {
      for (double time : new double[] {4095.9, 4096.1, 1e6, 1e6 + 1 / 60.0, -1e6, 3.3}) {
        assertShows(kernel, time, 20 * time);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSpeedSetAfterAdvanceAppliesOnlyFromThen(Flavour flavour)
      throws ReflectiveOperationException {
    try (LoadedKernel kernel = Kernels.load(WAVES, flavour, 1)) {
      kernel.call("advance", 37.0);
      kernel.call("setSpeed", 3f);
      assertShows(kernel, 37, 20 * 37);
      assertShows(kernel, 1e6, 20 * 37 + 3 * (1e6 - 37));
      assertShows(kernel, 38, 20 * 37 + 3);
      assertThatThrownBy(() -> kernel.call("advance", Double.NaN))
          .isInstanceOf(IllegalArgumentException.class);
      kernel.call("seek");
      assertShows(kernel, 38, 3 * 38);
    }
  }

  @Test
  void aKeyedSpeedIsIntegratedAndCanBeTakenOverWithNoJump() throws ReflectiveOperationException {
    try (LoadedKernel kernel =
        Kernels.load(
            waves("keys speed along time { at 0 = 0  at 4 = 8 }  loop 0..4"), Flavour.PLAIN, 1)) {
      assertShows(kernel, 3, 9);
      // Its pace has a float's precision, so the phase after a million seconds would be 0.04 off.
      assertShows(kernel, 2e4 + 1, 8e4 + 1);
      kernel.call("advance", 2.0);
      kernel.call("advance", 7.0);
      assertShows(kernel, 7, 16 + 9);
      kernel.call("setSpeedKeyed", 0f);
      assertShows(kernel, 7, 16 + 9);
      assertShows(kernel, 9, 16 + 9 + 2 * 20);
    }
  }

  /** A method holds 64 KB, which a keyed wind in each of a few queries would pass. */
  @Test
  void queriesShareThePicturesMotionsAndKeyedOnesComeInParts() {
    String keys = "keys speed along time { at 0 = 0  at 4 = 8 }  loop 0..4\n";
    List<String> one = clockLines(waves(keys));
    assertThat(clockLines(waves(keys + "query twice(pixel) = wave * 2"))).hasSameSizeAs(one);
    assertThat(one).contains("advance_1(time);");
  }

  private static List<String> clockLines(Program program) {
    return JavaTarget.generate(program, Flavour.PLAIN)
        .text()
        .lines()
        .map(String::strip)
        .filter(line -> line.startsWith("move(") || line.startsWith("advance_"))
        .toList();
  }

  @Test
  void aNoiseOnASineHashRestartsEveryNineHours() throws ReflectiveOperationException {
    Program noise =
        Kernels.canvas(
            """
            place = pixel + time * 0.25
            cover = value_noise(place, scale: 1)
            output color = vec4(cover, sine_hash(floor(place)), 0, 1)
            query wave(pixel, time) = cover
            """);
    try (LoadedKernel kernel = Kernels.load(noise, Flavour.PLAIN, 1)) {
      float[] early = new float[4 * WIDTH];
      float[] late = new float[4 * WIDTH];
      kernel.call("render", WIDTH, 1, 1100.0, early);
      kernel.call("render", WIDTH, 1, 1100.0 + 20 * 32_768, late);
      assertThat(late).containsExactly(early);
      // The query has no hash of its own, and must still show the picture's clouds.
      assertThat((Float) kernel.call("wave", 0.5f, 0.5f, 1100.0 + 20 * 32_768))
          .isCloseTo(late[0], within(1e-4f));
    }
  }

  private static void assertShows(LoadedKernel kernel, double time, double phase)
      throws ReflectiveOperationException {
    float[] rgba = new float[4 * WIDTH];
    kernel.call("render", WIDTH, 1, time, rgba);
    Method query =
        kernel.instance().getClass().getMethod("wave", float.class, float.class, double.class);
    for (int x = 0; x < WIDTH; x++) {
      double wave = Math.sin(2 * x + 1 + phase);
      double asked = (float) query.invoke(kernel.instance(), x + 0.5f, 0.5f, time);
      // Two steps of an 8-bit channel, for a wave that spans it.
      assertThat((double) rgba[4 * x]).as("at %s", time).isCloseTo(wave, within(4 / 255.0));
      assertThat(asked).as("query at %s", time).isCloseTo(wave, within(4 / 255.0));
      if (x <= 4 && Integer.bitCount(x) == 1) {
        assertThat((double) rgba[4 * x + 1])
            .as("own speed at %s", time)
            .isCloseTo(Math.cos(x * phase / 8), within(4 / 255.0));
      }
    }
  }

  @Test
  void anEarlyFrameHasEveryBitOfTheGraphsOwnArithmetic() {
    Program program =
        Kernels.canvas(
            """
            param speed: float = 0.37
            moved = (uv + time) * speed + stepped_time(12) * 0.1 * speed
            output color = vec4(fract(moved * 4375.85), fbm(at: moved), value_noise(uv * time))
            """);
    Frame frame = Frame.of(program).withSize(5, 3);
    Kernels.assertExact(
        program,
        IntStream.of(0, 2, 5, 98_000)
            .mapToObj(i -> frame.withTime(i / 24.0))
            .toArray(Frame[]::new));
  }

  @Test
  void aQueryKeepsItsFloatFormsAndItsName() throws ReflectiveOperationException {
    Program program =
        Kernels.canvas("output color = fract(time) query advance(pixel, time) = pixel.x + time");
    try (LoadedKernel kernel = Kernels.load(program, Flavour.PLAIN, 1)) {
      Class<?> type = kernel.instance().getClass();
      Method single = type.getMethod("advance", float.class, float.class, float.class);
      assertThat(single.invoke(kernel.instance(), 1f, 0f, 2f)).isEqualTo(3f);
      float[] results = new float[1];
      kernel.call("advance", new float[] {1, 0}, 2f, results, 1);
      assertThat(results).containsExactly(3);
    }
  }
}
