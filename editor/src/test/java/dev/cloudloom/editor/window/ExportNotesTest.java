package dev.cloudloom.editor.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The editor follows the command line's rule of who owns a file. */
@OnGpuWindow
class ExportNotesTest {
  @TempDir Path folder;

  private WindowDriver export(String gain) throws IOException {
    String text = "cloudloom 2\n\ngraph dusk : canvas {\n  output color = uv.x * " + gain + "\n}\n";
    var window =
        new WindowDriver(
            folder.resolve("state"), Files.writeString(folder.resolve("dusk.cloud"), text));
    window.click("Export…");
    window.click("Export");
    return window;
  }

  @Test
  void anExportSaysWhatItKeptAndReplacesItOnlyWhenAsked() throws IOException {
    Path shader = folder.resolve("export/dusk.gdshader");
    try (WindowDriver window = export("0.375")) {
      window.await("the export", () -> window.document().notice().startsWith("Exported"));
    }
    Files.writeString(shader, Files.readString(shader) + "// Mine.\n");
    try (WindowDriver window = export("0.125")) {
      window.expect(
          () ->
              assertThat(window.shown(".question > .label"))
                  .anyMatch(words -> words.contains("dusk.gdshader: kept, because it was edited")));
      assertThat(shader).content().contains("// Mine.");
      window.click("Replace, keeping a copy");
      window.expect(() -> assertThat(shader).content().contains("0.125").doesNotContain("Mine"));
    }
  }
}
