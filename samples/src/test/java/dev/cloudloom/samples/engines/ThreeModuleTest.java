package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.Png;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.glsl.three.ThreeTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The three.js export in a user's project: its types, its materials and its demo page. */
class ThreeModuleTest {
  private static final Path THREE = Path.of("src/test/three").toAbsolutePath();

  @TempDir Path folder;

  @BeforeEach
  void makeProject() throws IOException {
    Path modules = THREE.resolve("node_modules");
    new ThreeHost().require();
    Files.createSymbolicLink(folder.resolve("node_modules"), modules);
    Files.writeString(folder.resolve("package.json"), "{\"type\": \"module\"}");
    for (Path graph : Tools.files(List.of(THREE.resolve("graphs")), ".cloud")) {
      export(graph);
    }
  }

  /** JUnit would warn of a link that leaves its folder. */
  @AfterEach
  void unlink() throws IOException {
    Files.deleteIfExists(folder.resolve("node_modules"));
  }

  @Test
  void materialsAreSetSharedBlendedAndCloned() throws Exception {
    copy("material.test.mjs");
    assertThat(Tools.run(folder, List.of("node", "material.test.mjs"))).contains("all checked");
  }

  @Test
  void theTypesAcceptRightUsesAndRefuseWrongOnes() throws Exception {
    copy("usage.ts");
    export(Path.of("src/test/resources/conformance/hostile_names.cloud"));
    Files.writeString(
        folder.resolve("tsconfig.json"),
        """
        {"compilerOptions": {"strict": true, "noEmit": true, "module": "nodenext", "types": []}}
        """);
    assertThat(Tools.run(folder, List.of("node", "node_modules/.bin/tsc"))).isEmpty();
  }

  @Test
  void scenesAndDemosWorkInChromiumWithACleanConsole() throws Exception {
    copy("browser.test.mjs", "drawing.html", "drawing.js");
    export(Path.of("cloud_layer.cloud"));
    // So faint a top pixel would lose its colour to premultiplying.
    int[] column = {0x03c86432, 0xff000000, 0xff000000, 0xff0a141e};
    Files.write(folder.resolve("column.png"), Png.encode(1, column.length, column));
    List<String> command = new ArrayList<>(List.of("node", "browser.test.mjs"));
    command.addAll(ThreeHost.launcher());
    assertThat(Tools.run(folder, command)).contains("all checked");
  }

  private void export(Path graph) throws IOException {
    for (Map.Entry<String, byte[]> file : ThreeTarget.files(Graphs.load(graph)).entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
  }

  private void copy(String... names) throws IOException {
    for (String name : names) {
      Files.copy(THREE.resolve(name), folder.resolve(name));
    }
  }
}
