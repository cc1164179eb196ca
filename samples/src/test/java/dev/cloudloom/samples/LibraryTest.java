package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.NodeInfo;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.samples.engines.Agreement;
import dev.cloudloom.samples.engines.Atlas;
import dev.cloudloom.samples.engines.Atlas.Cell;
import dev.cloudloom.samples.engines.Host;
import dev.cloudloom.samples.engines.Matrix;
import dev.cloudloom.samples.engines.Shot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every output of every node in the catalogue, on every engine. */
class LibraryTest {
  private static final int CELLS_A_SHEET = 48;
  private static final Atlas FLAT = new Atlas("canvas_nodes", Kind.CANVAS, "");

  /** A wide view, so that the direction changes across each cell. */
  private static final Atlas DEEP =
      new Atlas("surface_nodes", Kind.SURFACE, "preview { fov = 110 }");

  @TestFactory
  Stream<DynamicTest> everyNodeDrawsTheReferencePicture() {
    Map<Boolean, List<Cell>> cells =
        TestGraphs.COMPILER.nodes().stream()
            // ConformanceTest has the core nodes, and no two drivers agree on a sine hash.
            .filter(node -> !node.category().equals("core") && !node.name().equals("sine_hash"))
            .flatMap(LibraryTest::cells)
            .collect(Collectors.partitioningBy(LibraryTest::worksOnACanvas));
    List<Shot> shots = new ArrayList<>();
    cells.forEach(
        (flat, some) ->
            shots.addAll((flat ? FLAT : DEEP).shots(some, CELLS_A_SHEET, TestGraphs::compile)));
    Matrix matrix = new Matrix("library", shots);
    return Stream.concat(
        Stream.of(DynamicTest.dynamicTest("no cell is flat", () -> checkDetail(matrix, shots))),
        matrix.on(Host.ALL));
  }

  private static void checkDetail(Matrix matrix, List<Shot> shots) {
    List<String> flat = new ArrayList<>();
    for (Shot shot : shots) {
      shot.regions().stream()
          .filter(cell -> Agreement.isFlat(matrix.reference(shot), cell))
          .forEach(cell -> flat.add(cell.name()));
    }
    assertThat(flat).as("calls so flat that agreeing with them proves little").isEmpty();
  }

  /** A call with the node's defaults, for each of its outputs. */
  private static Stream<Cell> cells(NodeInfo node) {
    String call =
        node.inputs().stream()
            .filter(input -> input.defaultValue().isEmpty())
            .map(input -> input.name() + ": " + input.type() + "(point * 7 - 2)")
            .collect(Collectors.joining(", ", node.name() + "(", ")"));
    return node.outputs().stream()
        .map(output -> output.name().isEmpty() ? call : call + "." + output.name())
        .map(expression -> new Cell(expression, expression));
  }

  /** Any other fault in the call shows when its sheet is compiled. */
  private static boolean worksOnACanvas(Cell cell) {
    try {
      TestGraphs.compile(FLAT.source("trial", List.of(cell)));
      return true;
    } catch (InputException needsA3dBuiltin) {
      return false;
    }
  }
}
