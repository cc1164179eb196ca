package dev.cloudloom.editor.window;

import static javafx.scene.input.KeyCode.CONTROL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.editor.canvas.Aim;
import dev.cloudloom.export.Graphs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The editor as a person uses it. */
class WindowTest {
  private static final String SKY =
      """
      cloudloom 1

      graph sky : canvas {
        // The shape.
        noise = fbm(gain: 0.5)
        soft = contrast()
        place = scroll()
        output color = noise

        layout {
          noise 0 0
          soft 300 300
          place 0 380
          output 700 0
        }
      }
      """;

  @TempDir Path folder;

  @BeforeAll
  static void startDisplay() {
    assumeTrue(Display.start().isPresent(), "Xvfb is not installed");
  }

  private Desk open(@Nullable Path file) {
    var desk = new Desk(folder.resolve("state"), file);
    desk.settle();
    return desk;
  }

  private Path sky() throws IOException {
    return Files.writeString(folder.resolve("sky.cloud"), SKY);
  }

  @Test
  void aCloudIsBuiltFromNothingUndoneRedoneSavedReopenedAndExported() throws IOException {
    Path file = folder.resolve("puff.cloud");
    String built;
    try (Desk desk = open(null)) {
      desk.click("New canvas graph");
      desk.settle();
      desk.await("a first picture", () -> desk.tab().panels.preview().previewer().drawn() != null);
      String empty = desk.text();
      desk.hold(
          desk.aim(aim -> aim.spot(0.2, 0.8)),
          desk.aim(aim -> aim.spot(0.25, 0.7)),
          MouseButton.MIDDLE);
      desk.button(MouseButton.MIDDLE, false);

      desk.move(desk.aim(aim -> aim.spot(0.03, 0.2)));
      desk.press(KeyCode.SPACE);
      desk.enter("fractal");
      desk.drag(desk.aim(aim -> aim.output("fbm", "")), desk.aim(aim -> aim.spot(0.28, 0.3)));
      desk.enter("coverage");
      desk.drag(
          desk.aim(aim -> aim.input("output", "color")), desk.aim(aim -> aim.spot(0.72, 0.45)));
      desk.enter("rgba");
      desk.drag(
          desk.aim(aim -> aim.output("coverage", "")), desk.aim(aim -> aim.input("rgba", "alpha")));

      Point2D amount = desk.aim(aim -> aim.value("coverage", "amount"));
      desk.drag(amount, amount.add(22, 0));
      desk.click(desk.aim(aim -> aim.value("fbm", "octaves")));
      desk.enter("6");
      desk.move(amount);
      desk.press(KeyCode.P);
      desk.click(desk.aim(aim -> aim.header("fbm")));
      desk.press(KeyCode.F2);
      desk.enter("shape");
      desk.expect(
          () ->
              assertThat(desk.text())
                  .contains(
                      "param amount: float = 0.6 in 0..1",
                      "shape = fbm(octaves: 6)",
                      "coverage = coverage(noise: shape, amount: amount)",
                      "rgba = rgba(alpha: coverage)",
                      "output color = rgba"));
      built = desk.text();

      for (int gesture = 0; gesture < 8; gesture++) {
        assertThat(desk.text()).isNotEqualTo(empty);
        desk.press(CONTROL, KeyCode.Z);
      }
      desk.expect(() -> assertThat(desk.text()).isEqualTo(empty));
      for (int gesture = 0; gesture < 8; gesture++) {
        desk.press(CONTROL, KeyCode.SHIFT, KeyCode.Z);
      }
      desk.expect(() -> assertThat(desk.text()).isEqualTo(built));

      desk.press(CONTROL, KeyCode.S);
      desk.press(CONTROL, KeyCode.A);
      desk.enter(folder.resolve("puff").toString());
      desk.expect(() -> assertThat(file).hasContent(built.replace("untitled", "puff")));
    }
    try (Desk desk = open(null)) {
      desk.click("puff.cloud");
      desk.expect(() -> assertThat(desk.text()).isEqualTo(built.replace("untitled", "puff")));
      desk.press(KeyCode.F5);
      desk.press(KeyCode.ENTER);
      Path shader = folder.resolve("export/puff.gdshader");
      desk.await("the export", () -> desk.document().notice().startsWith("Exported"));
      assertThat(shader).content().contains("uniform float amount");
      Files.delete(shader);
      desk.press(KeyCode.F5);
      desk.await("the same export, unasked", () -> Files.exists(shader));
    }
    Program program = Graphs.compiler().compile(file, Overrides.NONE);
    float[] rgba = Interpreter.render(program, Frame.of(program).withSize(16, 16), 1);
    assertThat(IntStream.range(0, 256).mapToObj(pixel -> rgba[4 * pixel + 3]))
        .as("cloud and gaps")
        .contains(1f)
        .anyMatch(alpha -> alpha < 0.5);
  }

  @Test
  void wiresAreSplicedRefusedReroutedAndCut() throws IOException {
    try (Desk desk = open(sky())) {
      desk.drag(
          desk.aim(aim -> aim.header("soft")), desk.aim(aim -> aim.wireInto("output", "color")));
      desk.expect(
          () ->
              assertThat(desk.text())
                  .contains("soft = contrast(value: noise)", "output color = soft"));

      String before = desk.text();
      desk.hold(
          desk.aim(aim -> aim.output("place", "")),
          desk.aim(aim -> aim.input("noise", "gain")),
          MouseButton.PRIMARY);
      desk.expect(
          () ->
              assertThat(desk.shown(".hint"))
                  .singleElement()
                  .asString()
                  .contains("takes a float, not a vec2"));
      desk.press(KeyCode.ESCAPE);
      desk.button(MouseButton.PRIMARY, false);
      desk.expect(() -> assertThat(desk.text()).isEqualTo(before));

      desk.doubleClick(desk.aim(aim -> aim.wireInto("output", "color")));
      desk.expect(() -> assertThat(desk.text()).contains("route = soft", "output color = route"));
      desk.drag(desk.aim(aim -> aim.input("soft", "value")), desk.aim(aim -> aim.spot(0.6, 0.9)));
      desk.expect(() -> assertThat(desk.text()).contains("soft = contrast()"));
    }
  }

  @Test
  void aSelectionIsCopiedGroupedAndEntered() throws IOException {
    try (Desk desk = open(sky())) {
      desk.drag(
          desk.aim(aim -> aim.at(new Point(-25, -25))),
          desk.aim(aim -> aim.at(new Point(100, 420))));
      desk.expect(
          () ->
              assertThat(Desk.get(() -> desk.document().selection().nodes()))
                  .containsExactly("noise", "place"));
      desk.press(CONTROL, KeyCode.C);
      desk.expect(
          () ->
              assertThat(Desk.get(() -> Clipboard.getSystemClipboard().getString()))
                  .contains("// The shape.\n  noise = fbm(gain: 0.5)"));
      desk.press(CONTROL, KeyCode.V);
      desk.expect(() -> assertThat(desk.text()).contains("noise_2 = fbm(gain: 0.5)"));
      desk.press(KeyCode.DELETE);

      desk.settle();
      desk.click(desk.aim(aim -> aim.header("noise")));
      desk.press(CONTROL, KeyCode.G);
      desk.enter("lumps");
      desk.press(KeyCode.ENTER);
      desk.doubleClick(desk.aim(aim -> aim.header("noise")));
      desk.expect(() -> assertThat(desk.shown(".crumbs > .crumb")).containsExactly("sky", "lumps"));
      desk.expect(() -> assertThat(desk.shown(".crumb-last")).containsExactly("fbm"));
      desk.click("sky");
      desk.expect(() -> assertThat(desk.shown(".crumb-last")).containsExactly("sky"));
    }
  }

  @Test
  void aConflictAsksAndSoDoesClosing() throws IOException {
    Path file = sky();
    try (Desk desk = open(file)) {
      desk.click(desk.aim(aim -> aim.header("noise")));
      desk.press(KeyCode.M);
      String theirs = SKY.replace("0.5", "0.4");
      Files.writeString(file, theirs);
      desk.press(CONTROL, KeyCode.S);
      desk.expect(
          () ->
              assertThat(desk.shown(".question > .title-4"))
                  .containsExactly("sky.cloud has changed outside the editor"));
      desk.press(KeyCode.ENTER);
      desk.expect(() -> assertThat(file).hasContent(theirs));
      desk.click("Load theirs");
      desk.expect(() -> assertThat(desk.text()).isEqualTo(theirs));

      desk.press(CONTROL, KeyCode.Z);
      desk.press(CONTROL, KeyCode.W);
      desk.click("Save");
      desk.expect(() -> assertThat(file).content().contains("noise = false ? fbm(gain: 0.5) : 0"));
      desk.expect(() -> assertThat(Desk.get(desk.workspace::current)).isEmpty());
    }
  }

  @Test
  void quittingAsksAboutHalfTypedWorkAndCancellingClosesNothing() throws IOException {
    Path other = Files.writeString(folder.resolve("other.cloud"), SKY);
    try (Desk desk = open(other)) {
      Path file = sky();
      Desk.run(() -> desk.workspace.open(file));
      desk.settle();
      desk.click(desk.aim(aim -> aim.value("noise", "gain")));
      desk.press(KeyCode.DIGIT1);
      desk.expect(
          () ->
              assertThat(
                      Desk.get(() -> ((TextField) desk.stage.getScene().getFocusOwner()).getText()))
                  .isEqualTo("1"));
      Desk.run(desk.workspace::quit);
      assertThat(desk.shown(".question > .title-4")).containsExactly("Save sky.cloud?");
      desk.click("Cancel");
      assertThat(desk.text()).contains("gain: 1");
      assertThat(Desk.get(() -> desk.workspace.tabs.getTabs().size()))
          .as("with the start screen")
          .isEqualTo(3);
    }
  }

  @Test
  void lostWorkIsOfferedBack() throws IOException {
    Path file = sky();
    Path unsaved = folder.resolve("state/unsaved");
    Supplier<List<File>> copies =
        () ->
            Stream.ofNullable(unsaved.toFile().listFiles((_, name) -> name.endsWith(".unsaved")))
                .flatMap(Stream::of)
                .toList();
    String edited;
    try (Desk desk = open(file)) {
      desk.click(desk.aim(aim -> aim.header("soft")));
      desk.press(KeyCode.DELETE);
      desk.expect(() -> assertThat(desk.text()).doesNotContain("soft"));
      edited = desk.text();
      desk.await("a copy of the work", () -> !copies.get().isEmpty());
      // What a killed editor leaves: a copy that nobody has locked.
      Files.copy(copies.get().getFirst().toPath(), unsaved.resolve("left.unsaved"));
    }
    try (Desk desk = open(file)) {
      desk.click("Recover");
      desk.expect(() -> assertThat(desk.text()).isEqualTo(edited).isNotEqualTo(SKY));
      desk.expect(() -> assertThat(file).hasContent(SKY));
    }
  }

  @Test
  void aLoopIsMadeByWiringAndAPastedShaderOpensAsAGraph() throws IOException {
    try (Desk desk = open(sky())) {
      Desk.run(() -> new Aim(desk.tab().view).look(new Point(450, 300), 0.7));
      desk.move(desk.aim(aim -> aim.at(new Point(0, 680))));
      desk.press(KeyCode.SPACE);
      desk.enter("loop");
      desk.drag(
          desk.aim(aim -> aim.output("loop.repeat", "total")),
          desk.aim(aim -> aim.input("soft", "value")));
      desk.drag(
          desk.aim(aim -> aim.output("loop.soft", "")),
          desk.aim(aim -> aim.input("loop", "total")));
      desk.expect(
          () ->
              assertThat(desk.text())
                  .contains(
                      "carry (total = 0.0) {\n    soft = contrast(value: total)\n    next total = soft\n  }"));

      Desk.run(
          () ->
              Clipboard.getSystemClipboard()
                  .setContent(
                      Map.of(
                          DataFormat.PLAIN_TEXT,
                          "void mainImage(out vec4 c, in vec2 p) { c = vec4(sin(iTime)); }")));
      desk.press(CONTROL, KeyCode.V);
      desk.await("the import", () -> desk.document().notice().startsWith("Imported"));
      desk.expect(() -> assertThat(desk.text()).contains("sin(time)"));
    }
  }

  @Test
  void theViewChangesAndTheFileDoesNot() throws IOException {
    try (Desk desk = open(sky())) {
      Point2D empty = desk.aim(aim -> aim.spot(0.5, 0.97));
      Point2D framed = desk.aim(aim -> aim.header("noise"));
      desk.move(empty);
      desk.wheel(3);
      desk.await("zooming", () -> new Aim(desk.tab().view).zoom() < 0.9);
      desk.press(KeyCode.HOME);
      desk.expect(() -> assertThat(desk.aim(aim -> aim.header("noise"))).isEqualTo(framed));
      desk.await("the dark theme", () -> desk.pixel(empty).getBrightness() < 0.3);
      desk.press(CONTROL, KeyCode.T);
      desk.await("the light theme", () -> desk.pixel(empty).getBrightness() > 0.8);
      desk.expect(() -> assertThat(desk.text()).isEqualTo(SKY));
    }
  }

  @Test
  void whatTheCanvasKeepsBetweenFramesIsWhatItWouldDrawAfresh() throws IOException {
    try (Desk desk = open(sky())) {
      desk.press(CONTROL, KeyCode.SHIFT, KeyCode.T);
      desk.drag(desk.aim(aim -> aim.header("noise")), desk.aim(aim -> aim.spot(0.5, 0.3)));
      desk.drag(
          desk.aim(aim -> aim.output("noise", "")), desk.aim(aim -> aim.input("soft", "value")));
      desk.settle();
      desk.hold(
          desk.aim(aim -> aim.spot(0.1, 0.1)),
          desk.aim(aim -> aim.spot(0.7, 0.5)),
          MouseButton.MIDDLE);
      desk.pulse();
      desk.move(desk.aim(aim -> aim.spot(0.15, 0.05)));
      desk.pulse();
      // Types arrive in the background, and are drawn a frame later.
      desk.expect(
          () -> {
            List<int[]> both =
                Desk.get(
                    () -> {
                      var aim = new Aim(desk.tab().view);
                      return List.of(aim.pixels(), aim.freshPixels());
                    });
            assertThat(IntStream.of(both.getFirst()).distinct().count())
                .as("colours")
                .isGreaterThan(100);
            assertThat(Arrays.mismatch(both.getFirst(), both.getLast()))
                .as("the first pixel that differs")
                .isNegative();
          });
    }
  }

  @Test
  void aGraphTooHeavyToPreviewIsStillEdited() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("heavy.cloud"),
            """
     cloudloom 1
     graph heavy : canvas {
       param turns: int = 100000 in 0..100000
       output color = repeat i in turns carry (a = uv.x) {
         next a = repeat j in turns carry (b = a) { next b = fract(b * 1.1 + 0.3) }
       }
     }
     """);
    try (Desk desk = open(file)) {
      desk.expect(() -> assertThat(desk.shown(".notice > *")).contains("Draw anyway"));
      desk.press(CONTROL, KeyCode.F);
      desk.enter("turns");
      desk.click(desk.aim(aim -> aim.value("turns", GraphNode.VALUE)));
      desk.enter("2");
      desk.await("a picture", () -> desk.tab().panels.preview().previewer().drawn() != null);
    }
  }
}
