package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cloudloom.glsl.godot.GodotTarget;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.TestGraphs;
import dev.cloudloom.samples.engines.Shot.Region;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * Exports beside Godot's own materials, under the settings that games use. The scripts in {@code
 * beside/} draw each case both ways, in one run of Godot for each renderer. {@code -Dengines} and
 * {@code -Dshots} narrow the run.
 */
class GodotBesideTest {
  private static final Path CASES = GodotHost.PROJECT.resolve("beside");

  @TestFactory
  List<DynamicNode> eachCaseLooksTheSameBothWays() throws Exception {
    List<DynamicNode> renderers = new ArrayList<>();
    for (String renderer : List.of("gl_compatibility", "mobile", "forward_plus")) {
      GodotHost godot = new GodotHost(renderer, true);
      if (Matrix.isChosen("engines", ".", godot.name())) {
        godot.require();
        renderers.add(dynamicContainer(godot.name(), cases(godot)));
      }
    }
    return renderers;
  }

  private static Stream<DynamicNode> cases(GodotHost godot) throws Exception {
    Path project = Matrix.emptied(Path.of("target/engines/beside", godot.name()));
    Path results = Files.createDirectory(project.resolve("results"));
    // Shaders for headsets take long to compile, so only the renderer that they use gets them.
    Files.writeString(
        project.resolve("project.godot"),
        Files.readString(GodotHost.PROJECT.resolve("project.godot"))
            + "[xr]\nshaders/enabled=%s\n".formatted(godot.renderer().equals("mobile")));
    for (Path script : Tools.files(List.of(CASES), ".gd")) {
      Files.copy(script, project.resolve(script.getFileName()));
    }
    export(Files.createDirectory(project.resolve("clouds")));

    String shots = System.getProperty("shots", ".");
    String log = godot.run(project, "-d", "--ignore-error-breaks", "-s", "main.gd", "--", shots);
    // Godot never frees a reflection probe's atlas, and remarks on a headset without a window.
    assertThat(GodotHost.warnings(log))
        .allMatch(line -> line.contains("\"Texture\" were leaked") || line.contains("MobileVR"));
    assertThat(log).contains("every case ran");
    return log.lines()
        .filter(line -> line.startsWith("case "))
        .map(line -> line.substring("case ".length()))
        .map(name -> dynamicTest(name, () -> assertAlike(results, name)));
  }

  private static void export(Path folder) throws IOException {
    for (String graph : graphs()) {
      Source source = new Source("graphs.txt", "cloudloom 1\n" + graph);
      for (Map.Entry<String, byte[]> file :
          GodotTarget.files(TestGraphs.compile(source)).entrySet()) {
        Files.write(folder.resolve(file.getKey()), file.getValue());
      }
    }
  }

  /** Every variant of every graph in graphs.txt. */
  private static List<String> graphs() throws IOException {
    List<String> sections = List.of(Files.readString(CASES.resolve("graphs.txt")).split("\n== "));
    List<String> graphs = new ArrayList<>();
    for (String section : sections.subList(1, sections.size())) {
      String[] variantsAndGraph = section.split("\n", 2);
      for (String variant : variantsAndGraph[0].split(" \\| ", -1)) {
        String graph = variantsAndGraph[1];
        String[] words = variant.split(" ", -1);
        for (int i = 0; i < words.length; i++) {
          graph = graph.replace("$" + (i + 1), words[i]);
        }
        graphs.add(graph);
      }
    }
    return graphs;
  }

  private static void assertAlike(Path results, String name) {
    Picture expected = GodotHost.read(results.resolve(name + ".godot.png"));
    Picture actual = GodotHost.read(results.resolve(name + ".ours.png"));
    Region all = new Region(name, 0, 0, expected.width(), expected.height());
    assertThat(Agreement.isFlat(expected, all)).as("%s shows nothing", name).isFalse();
    assertThat(Agreement.faults(expected, actual, List.of(all))).isEmpty();
  }
}
