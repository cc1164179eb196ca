package dev.cloudloom.editor.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.edit.ValueBlock;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PresetEditorTest {
  private static final String TEXT =
      """
      cloudloom 2

      graph g : canvas {
        param red: float = 0.1 slider 0..1
        param blue: float = 0.2 slider 0..1
        output color = vec3(red, 0, blue)

        preset warm {
          red = 0.9 // kept
        }
      }
      """;

  private final Document document =
      new Document(new Source("g.cloud", TEXT), Path.of(""), Graphs.compiler(), new FakeUiThread());
  private final PresetEditor presets = document.presets();

  @AfterEach
  void close() {
    document.close();
  }

  private void set(String parameter, String value) {
    assertThat(presets.setValue(document.root().node(parameter), GraphNode.VALUE, value)).isTrue();
  }

  private List<String> listed(String preset) {
    return ValueBlock.preset(preset).values(document.root()).values().stream()
        .map(value -> value.span().text())
        .toList();
  }

  @Test
  void movingSlidersBetweenTwoNewPresetsMakesThemDiffer() {
    presets.saveAs("a");
    set("red", "0.5");
    set("blue", "0.6");
    presets.saveAs("b");
    assertThat(presets.names()).containsExactly("warm", "a", "b");
    assertThat(listed("a")).containsExactly("0.1", "0.2");
    assertThat(listed("b")).containsExactly("0.5", "0.6");
    assertThat(document.text()).contains("red: float = 0.1", "blue: float = 0.2");
  }

  @Test
  void changesReachAPresetWhenTheyAreSavedAndNotWhenTheyAreDiscarded() {
    presets.show("warm");
    set("red", "0.5");
    assertThat(listed("warm")).containsExactly("0.9");
    presets.delete();
    assertThat(document.text()).isEqualTo(TEXT);
    assertThat(presets.shown()).isEqualTo("warm");
    set("red", "0.4");
    presets.saveChanges();
    assertThat(document.text()).isEqualTo(TEXT.replace("0.9", "0.4"));
    assertThat(presets.shown()).isEqualTo("warm");
  }

  @Test
  void unsavedChangesOutliveAVisitToTheOriginalAndFollowUndo() {
    presets.show("warm");
    set("red", "0.5");
    presets.show("warm");
    set("red", "0.6");
    assertThat(listed("warm_edited")).containsExactly("0.5");
    assertThat(listed("warm_edited_2")).containsExactly("0.6");
    document.undo();
    assertThat(presets.shown()).isEqualTo("warm");
    document.redo();
    assertThat(presets.original()).hasValue("warm");
  }

  @Test
  void aWorkingCopyThatIsGivenANameIsSaved() {
    presets.show("warm");
    set("red", "0.5");
    presets.rename("mild");
    set("red", "0.6");
    assertThat(listed("mild")).containsExactly("0.5");
  }
}
