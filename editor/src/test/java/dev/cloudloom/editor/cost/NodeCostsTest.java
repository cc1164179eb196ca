package dev.cloudloom.editor.cost;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.editor.preview.PreviewFixture;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.graph.DefinitionId;
import dev.cloudloom.graph.GraphModel;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NodeCostsTest {
  private static Map<String, NodeCosts.Share> shares(String members) {
    Compiler compiler = Graphs.compiler();
    var source = new Source("test.cloud", PreviewFixture.canvas(members));
    Program program = compiler.compile(source, Path.of(""), Overrides.NONE);
    return NodeCosts.of(
        GraphModel.of(source, compiler.catalogue(Path.of("")), DefinitionId.GRAPH),
        program,
        program.defaults());
  }

  @Test
  void aFieldPaysForEachSampleAndEachCallOfANodeForItself() {
    Map<String, NodeCosts.Share> shares =
        shares(
            """
        param layers: int = 6 in 1..12
        once = gradient_noise(uv * 3)
        often = gradient_noise(uv)
        sum = fbm(often, octaves: layers)
        output color = sum * once
        """);
    assertThat(
            requireNonNull(shares.get("often")).ofPixel()
                / requireNonNull(shares.get("once")).ofPixel())
        .isBetween(5.5, 6.5);
    assertThat(shares.values().stream().mapToDouble(NodeCosts.Share::ofPixel).sum())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void workThatNoPixelChangesIsOnceAFrame() {
    Map<String, NodeCosts.Share> shares =
        shares(
            """
        wind = sin(time)
        fixed = sin(2.0)
        wave = sin(uv.x + wind + fixed)
        unused = cos(uv.y)
        output color = wave
        """);
    assertThat(shares).containsOnlyKeys("wind", "wave");
    assertThat(requireNonNull(shares.get("wind")).words()).isEqualTo("once a frame");
    assertThat(requireNonNull(shares.get("wave")).words()).isEqualTo("100%");
  }
}
