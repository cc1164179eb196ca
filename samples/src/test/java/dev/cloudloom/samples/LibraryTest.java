package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.NodeInfo;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.samples.engines.Agreement;
import dev.cloudloom.samples.engines.Atlas;
import dev.cloudloom.samples.engines.Atlas.Cell;
import dev.cloudloom.samples.engines.Host;
import dev.cloudloom.samples.engines.Matrix;
import dev.cloudloom.samples.engines.Shot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every output of every node in the catalogue, on every engine. */
class LibraryTest {
  private static final int CELLS_A_SHEET = 40;
  private static final Atlas CANVAS =
      new Atlas("canvas_nodes", Kind.CANVAS, "preview { sprite = texture(\"tiles.png\") }");

  /** A wide view, so that the direction changes across each cell. */
  private static final Atlas SURFACE =
      new Atlas("surface_nodes", Kind.SURFACE, "preview { fov = 110 }");

  private final Map<Atlas, List<Cell>> cells = new LinkedHashMap<>();
  private final List<String> flat = new ArrayList<>();

  @TestFactory
  Stream<DynamicTest> everyNodeDrawsTheReferencePicture() {
    for (NodeInfo node : TestGraphs.COMPILER.nodes()) {
      // ConformanceTest has the core nodes, and no two drivers agree on a sine hash.
      if (!node.category().equals("core") && !node.name().equals("sine_hash")) {
        node.outputs().forEach(output -> add(node, output));
      }
    }
    List<Shot> shots = new ArrayList<>();
    cells.forEach(
        (atlas, own) -> shots.addAll(atlas.shots(own, CELLS_A_SHEET, TestGraphs::compile)));
    DynamicTest detail =
        DynamicTest.dynamicTest(
            "no cell is flat", () -> assertThat(flat).as("calls that prove too little").isEmpty());
    return Stream.concat(Stream.of(detail), new Matrix("library", shots).on(Host.ALL));
  }

  /**
   * With its defaults, on a canvas; but swept if that shows one colour, and in 3D if it must be.
   */
  private void add(NodeInfo node, NodeInfo.Output output) {
    Cell cell = call(node, output, false);
    Atlas atlas = CANVAS;
    boolean plain;
    try {
      plain = isFlat(atlas, cell);
    } catch (InputException readsA3dBuiltin) {
      atlas = SURFACE;
      plain = true;
    }
    if (plain) {
      cell = call(node, output, true);
      if (isFlat(atlas, cell)) {
        flat.add(cell.name());
      }
    }
    cells.computeIfAbsent(atlas, _ -> new ArrayList<>()).add(cell);
  }

  private static Cell call(NodeInfo node, NodeInfo.Output output, boolean swept) {
    StringJoiner arguments = new StringJoiner(", ", node.name() + "(", ")");
    List<String> axes = new ArrayList<>(swept ? List.of("uv.x", "uv.y") : List.of());
    for (NodeInfo.Input input : node.inputs()) {
      String type = input.type().equals("T") ? "float" : input.type();
      String given = input.name() + ": " + type;
      if (input.defaultValue().isEmpty()) {
        arguments.add(given + "(point * 7 - 2)");
      } else if (swept && input.defaultValue().equals("direction")) {
        arguments.add(given + "(normalize(sun_direction + vec3(uv - 0.5, 0) * 0.5))");
      } else if (!axes.isEmpty() && !input.range().isEmpty() && !type.startsWith("field")) {
        String ends = input.range().replaceFirst("\\w+ ", "").replace("..", ", ");
        arguments.add(given + "(mix(" + ends + ", " + axes.removeFirst() + "))");
      }
    }
    String expression = arguments + (output.name().isEmpty() ? "" : "." + output.name());
    return new Cell(expression, expression);
  }

  private static boolean isFlat(Atlas atlas, Cell cell) {
    Shot shot = atlas.shots(List.of(cell), 1, TestGraphs::compile).getFirst();
    try (Renderer reference = Engine.REFERENCE.open(shot.program(), 1)) {
      return Agreement.isFlat(reference.draw(shot.frame()), shot.regions().getFirst());
    }
  }
}
