package dev.cloudloom.samples.engines;

import static dev.cloudloom.samples.engines.ExportedClasses.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.TestGraphs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The methods that queries become, against what OpenGL draws. */
class QueryMethodsTest {
  private static final int SIDE = 48;

  @TempDir Path folder;

  /**
   * The sample is made to draw what its query is wired to: a 2D one as it is, and a 3D one on a
   * slanting slice, whose pixels are {@code across} and {@code up} metres.
   */
  @ParameterizedTest
  @CsvSource({
    "cumulus_sky, towering, density, 12, 400, 120",
    "volumetric_clouds, stormy, density, 6, 300, 70",
    "cloud_layer, dusk, cover, 1, 100, 100",
    "cloud_shadow, ragged, shade, 2, 0, 0"
  })
  void aSamplesQueryAgreesWithOpenGl(
      String sample, String preset, String query, int gain, int across, int up) throws Exception {
    GlslHost gl = new GlslHost();
    gl.require();
    // Each pixel is drawn as from a camera at its own place, as a query is answered.
    String text =
        Files.readString(Path.of(sample + ".cloud"))
            .replace("mesh = plane", "")
            .replace("altitude()", "altitude(origin: point)");
    Matcher written = Pattern.compile("query " + query + "\\(.*?\\) = (.*)").matcher(text);
    assertThat(written.find()).isTrue();
    String value = "vec3(" + written.group(1) + ") * " + gain;
    String slice = "screen_pixel.xyy * vec3(%d, %d, -%d)".formatted(across, up, across / 2);
    String color = up == 0 ? value : "srgb_to_linear(resample_3d(" + value + ", " + slice + "))";
    Source source =
        new Source(sample, text.replace("output color =", "output color = " + color + " unread ="));
    Program program = TestGraphs.COMPILER.compile(source, Path.of("."), Overrides.NONE);
    Shot shot =
        Shot.of(sample, program, SIDE, SIDE).andPresets().stream()
            .filter(each -> each.name().endsWith("." + preset))
            .findFirst()
            .orElseThrow();

    int width = up == 0 ? 2 : 3;
    float[] places = new float[SIDE * SIDE * width];
    for (int i = 0; i < SIDE * SIDE; i++) {
      int row = i / SIDE;
      float x = i % SIDE + 0.5f;
      float y = row + 0.5f;
      float[] place =
          up == 0
              ? new float[] {x / SIDE, y / SIDE}
              : new float[] {x * across, y * up, y * across / -2};
      System.arraycopy(place, 0, places, i * width, width);
    }
    float[] answers = new float[SIDE * SIDE];
    try (ExportedClasses classes = ExportedClasses.kernels(List.of(shot), folder, Flavour.PLAIN);
        AutoCloseable kernel = classes.create(shot, 1)) {
      call(kernel, query, places, Shot.TIME, answers, answers.length);
      assertSingleCallsAgree(kernel, query, places, answers);
    }
    Picture asked = new Picture(SIDE, SIDE);
    Arrays.setAll(
        asked.argb(),
        i -> Picture.pack(answers[i] * gain, answers[i] * gain, answers[i] * gain, 1));
    Picture drawn = gl.draw(List.of(shot), Files.createDirectory(folder.resolve("gl"))).getFirst();
    assertThat(Agreement.isFlat(drawn, shot.regions().getFirst())).isFalse();
    assertThat(Agreement.faults(drawn, asked, shot.regions())).isEmpty();
  }

  /** The planet's centre is under the camera, so the layer curves away from a distant one. */
  @ParameterizedTest
  @ValueSource(strings = {"cumulus_sky.cloud", "src/test/resources/version1/cumulus_sky.cloud"})
  void aQueryFarAwayGivesWhatACameraThereWouldSee(String file) throws Exception {
    Shot shot = Shot.of("far", TestGraphs.COMPILER.compile(Path.of(file), Overrides.NONE), 1, 1);
    int inCloud = 0;
    try (ExportedClasses classes = ExportedClasses.kernels(List.of(shot), folder, Flavour.PLAIN);
        AutoCloseable kernel = classes.create(shot, 1)) {
      for (int i = 0; i < 400; i++) {
        float x = 100_000f + i * 97;
        float y = 1300f + i % 7 * 100;
        call(kernel, "setCamera", 0f, 2f, 0f);
        float fromAfar = (float) call(kernel, "density", x, y, 0f, 0f);
        call(kernel, "setCamera", x, y, 0f);
        assertThat(fromAfar).isEqualTo((float) call(kernel, "density", x, y, 0f, 0f));
        inCloud += fromAfar > 0 ? 1 : 0;
      }
    }
    assertThat(inCloud).isBetween(20, 380);
  }

  @ParameterizedTest
  @CsvSource({
    "surface, point, 'distance(point, camera)', setCamera, 3",
    "canvas, world, 'parallax().x', setCamera2d, 2"
  })
  void aQueryThatReadsTheCameraRefusesThePreviews(
      String kind, String place, String value, String setter, int width) throws Exception {
    String text =
        "cloudloom 1 graph seen : %s { query far(%s) = %s output color = 1 }"
            .formatted(kind, place, value);
    Shot shot = Shot.of("seen", TestGraphs.compile(new Source("seen.cloud", text)), 1, 1);
    Object[] origin = Collections.nCopies(width, 0f).toArray();
    try (ExportedClasses classes = ExportedClasses.kernels(List.of(shot), folder, Flavour.PLAIN);
        AutoCloseable kernel = classes.create(shot, 1)) {
      assertThatThrownBy(() -> call(kernel, "far", origin)).hasMessageContaining(setter + " first");
      call(kernel, setter, origin);
      assertThat(call(kernel, "far", origin)).isEqualTo(0f);
      call(kernel, "reset");
      assertThatThrownBy(() -> call(kernel, "far", new float[width], new float[1], 1))
          .isInstanceOf(IllegalStateException.class);
    }
  }

  /** From four threads at once. */
  private static void assertSingleCallsAgree(
      Object kernel, String query, float[] places, float[] answers) throws Exception {
    int width = places.length / answers.length;
    List<Callable<Object>> calls = new ArrayList<>();
    for (int i = 0; i < answers.length; i++) {
      Object[] arguments = new Object[width + 1];
      int start = i * width;
      Arrays.setAll(arguments, axis -> axis < width ? places[start + axis] : Shot.TIME);
      calls.add(() -> call(kernel, query, arguments));
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      List<Future<Object>> single = threads.invokeAll(calls);
      for (int i = 0; i < answers.length; i++) {
        assertThat(single.get(i).get()).isEqualTo(answers[i]);
      }
    }
  }

  @Test
  void everyTypeOfArgumentAndResultHasItsForm() throws Exception {
    Program program =
        TestGraphs.compile(
            new Source(
                "forms.cloud",
                """
                cloudloom 1
                graph forms : surface {
                  param reach: float = 2 in 0..9
                  param tint: color = #808080
                  /// Ends a comment */ and has an \\u escape.
                  query reach(point) = length(point - camera) < reach
                  query render(uv, index, direction) = ivec2(uv * direction.z) + [4, 5, 6][index]
                  query glow(time) = tint.r * time
                  query toward(sun_direction) = sun_direction.y
                  query turns(index) = repeat i in index limit 9 carry (n = 1) { next n = n * 3 until n > 20 }
                  query fixed() = 7
                  output color = tint
                }
                """));
    Shot shot = Shot.of("forms", program, 1, 1);
    try (ExportedClasses classes = ExportedClasses.kernels(List.of(shot), folder, Flavour.VECTOR);
        AutoCloseable kernel = classes.create(shot, 1)) {
      call(kernel, "setCamera", 0f, 2f, 0f);
      assertThat(call(kernel, "reach", 0f, 5f, 0f)).isEqualTo(false);
      call(kernel, "setReach", 4f);
      assertThat(call(kernel, "reach", 0f, 5f, 0f)).isEqualTo(true);
      call(kernel, "setCamera", 0f, 0f, 0f);
      assertThat(call(kernel, "reach", 0f, 5f, 0f)).isEqualTo(false);
      assertThat(call(kernel, "render2", 1f, 2f, 1, 0f, 0f, 10f)).isEqualTo(new int[] {15, 25});
      assertThat((float) call(kernel, "glow", 2f)).isBetween(0.431f, 0.432f);
      assertThat(call(kernel, "toward", 0f, 3f, 0f)).isEqualTo(3f);
      assertThat(call(kernel, "fixed")).isEqualTo(7);

      int[] turns = new int[4];
      assertThatThrownBy(() -> call(kernel, "turns", new int[] {1, 2}, turns, 3))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThat(turns).containsOnly(0);
      call(kernel, "turns", new int[] {8, 0, 2, 2}, turns, 3);
      assertThat(turns).containsExactly(81, 1, 9, 0);
      int[] pairs = new int[4];
      float[] directions = {0, 0, 1, 0, 0, 2};
      call(kernel, "render2", new float[] {1, 2, 3, 4}, new int[] {0, 9}, directions, pairs, 2);
      assertThat(pairs).containsExactly(5, 6, 12, 14);
    }
  }
}
