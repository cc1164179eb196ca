package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.NodeInfo;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.export.manual.NodeReference;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ManualCommandTest extends CommandTest {
  @Test
  void aGalleryShowsEachPresetAndKeepsDocCommentsAsText() throws IOException {
    graph(
        "wash",
        "param ink: color = #102030",
        "output color = ink",
        "/// <b>Red</b> | `a|b`",
        "preset red { ink = #ff0000 }");
    succeed("manual ~/wash.cloud -o ~/out");
    assertThat(picture("out/gallery/wash.png").argb(0)).isEqualTo(0xff102030);
    assertThat(picture("out/gallery/wash.red.png").argb(0)).isEqualTo(0xffff0000);
    assertThat(Files.readString(folder.resolve("out/gallery.md")))
        .contains("| ![](gallery/wash.red.png) | `red`: \\<b>Red\\</b> \\| `a\\|b` |");
  }

  @Test
  void aGalleryRefusesTwoGraphsOfOneName() throws IOException {
    Files.move(graph("a", "output color = 0"), folder.resolve("b.cloud"));
    graph("a", "output color = 1");
    assertThat(refuse("manual ~/a.cloud ~/b.cloud -o ~/out"))
        .startsWith("two graphs are named `a`");
  }

  @Test
  void theNodeReferenceInTheDocsIsCurrentAndPicturesEveryLibraryNode() {
    Compiler compiler = Graphs.compiler();
    List<NodeInfo> nodes = compiler.nodes();
    Map<String, byte[]> files = NodeReference.files(compiler, 4);
    assertThat(nodes)
        .filteredOn(node -> !node.category().equals("core"))
        .allMatch(node -> files.containsKey("nodes/pictures/" + node.name() + ".png"));
    files.forEach(
        (path, content) -> {
          var file = assertThat(Path.of("../docs", path)).as("run ./cloudloom manual -o docs");
          if (path.endsWith(".md")) {
            file.content(StandardCharsets.UTF_8)
                .isEqualTo(new String(content, StandardCharsets.UTF_8));
          } else {
            file.isRegularFile();
          }
        });
  }
}
