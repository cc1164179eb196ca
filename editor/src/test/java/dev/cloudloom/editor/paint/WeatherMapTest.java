package dev.cloudloom.editor.paint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.FakeUiThread;
import dev.cloudloom.editor.preview.PaperSky;
import dev.cloudloom.editor.preview.PreviewFixture;
import dev.cloudloom.editor.viewer.PointerDrag;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.geometry.Point3D;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeatherMapTest {
  private static final int BLUE = 0xff0000ff;
  private static final int BLACK = 0xff000000;
  private static final Brush SOLID = new Brush(Brush.Mode.ALL, 1, 0, 0.5, 0.1, 1);

  @Test
  void aStrokeReachesTheSkyWithoutCompilingAndIsOneStep() throws InterruptedException {
    try (var preview = new PreviewFixture(PaperSky.TEXT)) {
      var map = new WeatherMap(preview.document);
      assertThat(map.open()).isTrue();
      assertThat(preview.document.text())
          .contains(
              "param weather_map: texture2d = texture(\"test_map.png\")",
              "weather: painted_weather");
      assertThat(preview.pixel(48, 27)).isEqualTo(BLACK);
      List<Integer> compiles = preview.compiles();

      // The middle of the picture meets the clouds 5 km ahead.
      Point2D ahead =
          map.projection()
              .orElseThrow()
              .toPicture(new Point3D(0, 0, -5000))
              .orElseThrow()
              .multiply(1.0 / MapProjection.SIDE);
      PointerDrag stroke = map.stroke(SOLID).orElseThrow();
      stroke.moveTo(ahead.subtract(0.3, 0), false);
      stroke.moveTo(ahead.add(0.3, 0), false);
      stroke.release();
      assertThat(preview.pixel(48, 27)).isEqualTo(BLUE);
      assertThat(preview.compiles()).isEqualTo(compiles);

      preview.document.undo();
      assertThat(preview.pixel(48, 27)).isEqualTo(BLACK);
      preview.document.undo();
      assertThat(preview.document.text()).isEqualTo(PaperSky.TEXT);
    }
  }

  @Test
  void aModeChangesOnlyItsOwnChannel() {
    int painted = 0xff102030;
    assertThat(new Brush(Brush.Mode.TYPE, 1, 1, 1, 1, 1).over(painted, 1)).isEqualTo(0xff10ff30);
    assertThat(new Brush(Brush.Mode.HEIGHT, 1, 1, 1, 1, 1).over(painted, 1)).isEqualTo(0xff1020ff);
    assertThat(new Brush(Brush.Mode.ERASE, 1, 1, 1, 1, 1).over(painted, 0.5)).isEqualTo(0x80102030);
    assertThat(SOLID.over(0, 0.5)).isEqualTo(0x80ff0080);
  }

  @Test
  void aSixteenBitImageIsNotPaintedOn(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("test_map.png");
    ImageIO.write(new BufferedImage(2, 2, BufferedImage.TYPE_USHORT_GRAY), "png", file.toFile());
    String text =
        """
        cloudloom 2

        graph test : sky {
          weather = painted_weather(map: texture("test_map.png"))
          output color = #000
        }
        """;
    try (var document =
        new Document(
            new Source("test.cloud", text), folder, Graphs.compiler(), new FakeUiThread())) {
      assertThat(new WeatherMap(document).open()).isFalse();
      assertThat(document.notice()).contains("test_map.png: only an 8-bit PNG");

      ImageIO.write(new BufferedImage(2, 2, BufferedImage.TYPE_BYTE_GRAY), "png", file.toFile());
      assertThat(new WeatherMap(document).open()).isTrue();
    }
  }

  @Test
  void aStrokeDoesNotDependOnHowOftenThePointerReports() {
    var blank = new Texture(32, 32, 1, new int[32 * 32]);
    var faint = new Brush(Brush.Mode.ALL, 1, 0, 0, 0.2, 0.5);
    var quick = new BrushStroke(blank, faint);
    var slow = new BrushStroke(blank, faint);
    quick.lineTo(new Point2D(0, 0.5));
    IntStream.range(0, 16).forEach(step -> slow.lineTo(new Point2D(step / 16.0, 0.5)));
    Texture painted = quick.lineTo(new Point2D(1, 0.5));
    assertThat(slow.lineTo(new Point2D(1, 0.5))).isEqualTo(painted);
    assertThat(painted.argb(16 * 32 + 16)).isEqualTo(0x80ff0000);
  }

  @Test
  void theMapOnShowFollowsStrokesModesAndSizes() {
    var shown = new ShownMap();
    var ofHeight = new Brush(Brush.Mode.HEIGHT, 0, 0, 0, 0.1, 1);
    for (int[] argb :
        List.of(new int[] {-1, 0}, new int[] {-1, 0xff204060}, new int[] {0xff800000})) {
      for (Brush brush : List.of(Brush.USUAL, ofHeight, Brush.USUAL)) {
        assertThat(shown.of(new Texture(argb.length, 1, 1, argb), brush).argb())
            .isEqualTo(Arrays.stream(argb).map(brush::shown).toArray());
      }
    }
  }
}
