package dev.cloudloom.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.graph.edit.CopyPaste;
import dev.cloudloom.graph.edit.DefinitionCopier;
import dev.cloudloom.graph.edit.VersionEdits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No edit changes what a bake means, whichever versions its text moves between. */
class VersionEditsTest {
  private static final String BAKE = "bake(uv.x * 4 - 2, size: 4)";

  private static TestGraph graph(int version, String members) {
    TestGraph test = new TestGraph(members);
    test.graph = test.graph.withText(test.graph.text().replaceFirst("1", String.valueOf(version)));
    return test;
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 1", "1, 2, 2", "2, 1, 2", "2, 2, 2"})
  void pastingKeepsBothPictures(int from, int into, int versionAfter) {
    TestGraph source = graph(from, "copied = " + BAKE + "\noutput color = copied");
    TestGraph target = graph(into, "output color = " + BAKE);
    float[] before = target.picture();
    String clipboard = CopyPaste.copy(source.draft(), List.of("copied"), List.of());

    target.edit(draft -> CopyPaste.paste(draft, clipboard, new Point(0, 0)));

    assertThat(target.graph.file().version().number()).isEqualTo(versionAfter);
    assertThat(target.picture()).isEqualTo(before);
    String shown = target.graph.text().replaceFirst("output color = .*", "output color = copied");
    assertThat(TestGraph.picture(shown)).isEqualTo(source.picture());
  }

  @Test
  void pastingWhatMeansTheSameLeavesAnOlderFileAtItsVersion() {
    TestGraph source = graph(2, "copied = wave()\noutput color = copied");
    TestGraph target = graph(1, "output color = " + BAKE);
    String clipboard = CopyPaste.copy(source.draft(), List.of("copied"), List.of());
    target.edit(draft -> CopyPaste.paste(draft, clipboard, new Point(0, 0)));
    assertThat(target.graph.text()).startsWith("cloudloom 1").contains("copied", BAKE);
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "2, 1"})
  void copyingAnImportedNodeKeepsThePicture(int library, int version, @TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("parts.cloud");
    Files.writeString(
        file, "cloudloom %d\nnode part() -> float { return %s }\n".formatted(library, BAKE));
    TestGraph test = graph(version, "output color = vec3(part(), " + BAKE + ", 0)");
    test.graph =
        test.graph.withText(
            test.graph
                .text()
                .replaceFirst(
                    "\n",
                    "\nimport " + SyntaxQueries.quoted(file.toString()).replace("\\", "\\\\")));
    float[] before = test.picture();
    test.edit(
        draft -> DefinitionCopier.node(draft, draft.graph().catalogue().named("part").getFirst()));
    assertThat(test.graph.text()).contains("node part()");
    assertThat(test.picture()).isEqualTo(before);
  }

  @Test
  void aPortShowsTheDefaultOfItsFilesVersion() {
    TestGraph test = graph(1, "b = " + BAKE + "\noutput color = b");
    InputPort high = test.graph.input(new Pin("b", "high"));
    assertThat(high.written()).isNull();
    assertThat(high.contract().fallback()).extracting(it -> it.span().text()).isEqualTo("1");

    float[] before = test.picture();
    test.edit(VersionEdits::upgrade);
    assertThat(test.graph.text()).startsWith("cloudloom 2").contains("low: 0, high: 1)");
    assertThat(test.picture()).isEqualTo(before);
  }
}
