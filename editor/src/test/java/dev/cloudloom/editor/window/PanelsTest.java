package dev.cloudloom.editor.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloudloom.editor.document.Selection;
import dev.cloudloom.editor.viewer.Backdrop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The panes beside the graph, with real clicks and keys. */
class PanelsTest {
  private static final String TEXT =
      """
      cloudloom 1

      graph stripes : canvas {
        param red: float = 0 slider 0..1
        param ramp: gradient = gradient(0, #000000, 1, #0000ff)
        stripe = float(int(pixel.x) % 2)
        output color = lookup(ramp, stripe) + vec4(red, 0, 0, 0)

        preview {
          size = vec2(8, 4)
        }

        layout {
          stripe 0 200
        }
      }
      """;

  @TempDir Path folder;

  @BeforeAll
  static void startDisplay() {
    assumeTrue(Display.start().isPresent(), "Xvfb is not installed");
  }

  private Desk open() throws IOException {
    var desk =
        new Desk(folder.resolve("state"), Files.writeString(folder.resolve("stripes.cloud"), TEXT));
    desk.settle();
    return desk;
  }

  /** A point of the first node that a selector finds, by shares of its size. */
  private static Point2D in(Desk desk, String selector, double x, double y) {
    desk.await(selector, () -> desk.stage.getScene().lookup(selector) != null);
    desk.pulse();
    return Desk.get(
        () -> {
          var region = (Region) desk.stage.getScene().lookup(selector);
          return region.localToScreen(x * region.getWidth(), y * region.getHeight());
        });
  }

  /** The two columns that meet in the middle of the preview, right up to their common edge. */
  private static void awaitStripes(Desk desk, String left, String right) {
    Point2D middle = in(desk, ".viewport", 0.5, 0.5);
    desk.await(
        left + " beside " + right,
        () ->
            IntStream.rangeClosed(-2, 2)
                .mapToObj(dx -> desk.pixel(middle.add(dx, 0)))
                .distinct()
                .toList()
                .equals(List.of(Color.web(left), Color.web(right))));
  }

  @Test
  void theInspectorChangesTheTextAndThePixelsOneStepAGesture() throws IOException {
    try (Desk desk = open()) {
      awaitStripes(desk, "#0000ff", "#000000");
      desk.drag(in(desk, ".number-bar", 0.1, 0.5), in(desk, ".number-bar", 0.7, 0.5));
      desk.expect(() -> assertThat(desk.text()).containsPattern("red: float = 0\\.(59|6)"));
      desk.press(KeyCode.CONTROL, KeyCode.Z);
      desk.expect(() -> assertThat(desk.text()).isEqualTo(TEXT));

      desk.click("Save these values as a preset");
      desk.enter("warm");
      desk.click(in(desk, ".number-bar", 0.5, 0.5));
      desk.enter("1");
      desk.expect(
          () ->
              assertThat(desk.text()).contains("red: float = 0 ", "preset warm {\n    red = 1\n"));
      awaitStripes(desk, "#ff00ff", "#ff0000");

      desk.click(in(desk, ".gradient", 0.5, 0.3));
      desk.expect(
          () ->
              assertThat(desk.text())
                  .containsPattern(
                      "    ramp = gradient\\(0, #000000, 0\\.\\d+, #0000\\w\\w, 1, #0000ff\\)"));
      desk.move(in(desk, ".viewport", 0.5, 0.5).add(5, 5));
      desk.await(
          "the probe",
          () ->
              ((Label) desk.stage.getScene().lookup(".probe"))
                  .getText()
                  .equals("4, 2   #ff0000  1, 0, 0, 1"));
    }
  }

  @Test
  void theSourceAndTheGraphFollowEachOtherAndSoDoesTheGeneratedCode() throws IOException {
    try (Desk desk = open()) {
      desk.click("Source");
      desk.click(in(desk, "#source .code-area", 0.9, 0.02));
      var area = Desk.get(() -> (CodeArea) desk.stage.getScene().lookup("#source .code-area"));
      Desk.run(() -> area.moveTo(TEXT.indexOf("% 2)") + 4));
      desk.await(
          "the caret's node", () -> desk.document().selection().nodes().equals(List.of("stripe")));

      // In the graph, M would mute the node.
      desk.press(KeyCode.SLASH);
      desk.press(KeyCode.M);
      desk.expect(() -> assertThat(desk.text()).isEqualTo(TEXT.replace("% 2)", "% 2)/m")));
      desk.await("an error mark", () -> area.lookup(".wrong") != null);
      awaitStripes(desk, "#0000ff", "#000000");
      desk.press(KeyCode.BACK_SPACE);
      desk.press(KeyCode.DIGIT5);
      awaitStripes(desk, "#000033", "#000000");

      while (!desk.text().equals(TEXT)) {
        String before = desk.text();
        desk.press(KeyCode.CONTROL, KeyCode.Z);
        String shown = Desk.get(area::getText);
        assertThat(shown).isEqualTo(desk.text()).isNotEqualTo(before);
      }

      desk.click("Generated code");
      Desk.run(() -> desk.document().select(Selection.of(List.of("stripe"))));
      desk.click("GLSL");
      var code = Desk.get(() -> (CodeArea) desk.stage.getScene().lookup("#generated .code-area"));
      desk.await(
          "the node's line",
          () ->
              code.getText().startsWith("#version")
                  && code.getParagraphs().stream()
                      .anyMatch(
                          line ->
                              line.getParagraphStyle().contains("marked")
                                  && line.getText().contains("stripe")));
      desk.click(in(desk, "#generated .code-area", 0.5, 0.5));
      desk.press(KeyCode.DELETE);
      assertThat(desk.text()).isEqualTo(TEXT);
    }
  }

  @Test
  void thePreviewBlendsAsTheGraphSays() throws IOException {
    try (Desk desk = open()) {
      Point2D middle = in(desk, ".viewport", 0.5, 0.5);
      Desk.run(() -> desk.tab().panels.preview().backdrop().set(Backdrop.GREY));
      for (String each :
          List.of("mix #b34d4d", "add #e68080", "multiply #800000", "opaque #ff0000")) {
        String[] words = each.split(" ", 2);
        Color wanted = Color.web(words[1]);
        Desk.run(
            () ->
                desk.document()
                    .setText(
                        "Type",
                        "cloudloom 1 graph g : canvas { output color = #ff000066 state { blend = %s } }"
                            .formatted(words[0])));
        desk.expect(
            () -> {
              Color seen = Desk.get(() -> desk.pixel(middle));
              assertThat(new double[] {seen.getRed(), seen.getGreen()})
                  .as(each)
                  .containsExactly(
                      new double[] {wanted.getRed(), wanted.getGreen()}, within(1.5 / 255));
            });
      }
    }
  }
}
