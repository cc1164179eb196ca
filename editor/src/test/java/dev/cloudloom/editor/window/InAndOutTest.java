package dev.cloudloom.editor.window;

import static javafx.scene.input.KeyCode.CONTROL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloudloom.editor.preview.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import javafx.scene.control.TextField;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Importing, exporting and rendering, with real clicks and keys. */
class InAndOutTest {
  private static final String TEXT =
      """
      cloudloom 1

      graph dusk : canvas {
        param red: float = 0 slider 0..1
        option green: float = 0
        output color = vec3(red, green, time)

        preset warm {
          red = 1
        }

        preview {
          size = vec2(4, 2)
        }
      }
      """;

  @TempDir Path folder;

  @BeforeAll
  static void startDisplay() {
    assumeTrue(Display.start().isPresent(), "Xvfb is not installed");
  }

  private Desk open(String name, String text) throws IOException {
    return new Desk(folder.resolve("state"), Files.writeString(folder.resolve(name), text));
  }

  @Test
  void aShaderOpensAsAnUnsavedGraphOrIsRefusedAtItsLine() throws IOException {
    String shader =
        "shader_type canvas_item;\nvoid fragment() {\n  COLOR = vec4(UV, 0.0, 1.0);\n}\n";
    try (Desk desk = open("ramp.gdshader", shader)) {
      desk.expect(() -> assertThat(desk.text()).contains("graph ramp : canvas"));
      desk.press(CONTROL, KeyCode.W);
      desk.click("Save");
      desk.expect(() -> assertThat(desk.shown(".question > .title-4")).containsExactly("Save as"));
      desk.press(KeyCode.ENTER);
      desk.expect(() -> assertThat(folder.resolve("ramp.cloud")).content().contains("graph ramp"));
      assertThat(folder.resolve("ramp.gdshader")).hasContent(shader);

      Path bad = Files.writeString(folder.resolve("bad.gdshader"), shader.replace("UV", "nothing"));
      Desk.run(() -> desk.workspace.open(bad));
      desk.expect(
          () ->
              assertThat(desk.shown(".question > .label"))
                  .anyMatch(words -> words.matches(".*bad.gdshader, line 3.*nothing.*")));
    }
  }

  @Test
  void anExportTakesTheCommandLinesOptionsAndFollowsEachSave() throws IOException {
    Path java = folder.resolve("export/Dusk.java");
    try (Desk desk = open("dusk.cloud", TEXT)) {
      desk.click("Export…");
      desk.click("Java");
      desk.click("Plain Java 17, without the Vector API");
      desk.click("Export again whenever the graph is saved");
      Desk.run(
          () -> {
            List<TextField> fields =
                desk.workspace.questions.lookupAll(".text-field").stream()
                    .map(TextField.class::cast)
                    .sorted(Comparator.comparingDouble(field -> field.localToScene(0, 0).getY()))
                    .toList();
            fields.get(1).setText("green=0.375 red=0.625");
            fields.get(2).setText("com.example.sky");
            fields.get(3).setText("Dusk");
          });
      desk.click("Export");
      desk.expect(
          () ->
              assertThat(java)
                  .content()
                  .contains("package com.example.sky;", "0.375f", "0.625f")
                  .doesNotContain("incubator.vector"));
    }
    try (Desk desk = open("dusk.cloud", TEXT.replace("time", "0.125"))) {
      desk.press(CONTROL, KeyCode.S);
      desk.expect(
          () ->
              assertThat(java)
                  .content()
                  .contains("package com.example.sky;", "0.375f", "0.125f")
                  .doesNotContain("incubator.vector"));
    }
  }

  @Test
  void aSheetIsRenderedWithThePreviewsPresetAndReplacesNothingUnasked() throws IOException {
    Path sheet = Files.writeString(folder.resolve("dusk.png"), "mine");
    try (Desk desk = open("dusk.cloud", TEXT)) {
      desk.settle();
      Desk.run(
          () -> {
            desk.tab().panels.viewing().setPreset("warm");
            desk.tab().panels.viewing().setClock(Clock.at(0, false));
          });
      desk.press(KeyCode.F12);
      desk.click("Sprite sheet");
      desk.click("Render");
      desk.expect(
          () ->
              assertThat(desk.shown(".question > .title-4")).containsExactly("Replace dusk.png?"));
      assertThat(sheet).hasContent("mine");
      desk.click("Replace");
      desk.await("the render", () -> desk.document().notice().startsWith("Rendered"));
      assertThat(desk.shown(".question > .title-4")).isEmpty();
    }
    var image = new Image(sheet.toUri().toString());
    assertThat(image.getWidth() * image.getHeight()).isGreaterThanOrEqualTo(48 * 4 * 2);
    assertThat(image.getPixelReader().getArgb(0, 0)).isEqualTo(0xffff0000);
    assertThat(image.getPixelReader().getArgb(4, 0)).as("1/24 s later").isEqualTo(0xffff000b);
  }
}
