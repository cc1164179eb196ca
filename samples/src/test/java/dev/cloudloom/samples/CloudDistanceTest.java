package dev.cloudloom.samples;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.AddCloudDistance;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.grammar.Source;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which distance a volume gives its hosts for the depth buffer. */
class CloudDistanceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "ray_march(5, bounds: vec2(100, 110)).color; 100",
        "fade(layer(200, 5), opacity: 0.95); 200",
        "layer(100, 5) + layer(200, 5); 100",
        "layer(100, 0.01) + layer(200, 5); 200",
        "layer(100, 0.1) + layer(200, 0.1); 200",
        "low ? layer(100, 5) : layer(300, 5); 300"
      })
  void isThatOfTheMarchThatHidesWhatIsBeyond(String color, float front) {
    Program program = withDistance(color, "");
    Builder ir = new Builder();
    Value distance = new Rewriter(ir).run(List.of(requireNonNull(program.distance()))).getFirst();
    Program shown = program.withRoots(List.of(ir.spread(distance, 4), ir.bool(false)));
    assertThat(Interpreter.render(shown, Frame.of(shown).withSize(1, 1), 1)[3])
        .isBetween(front, front + 10);
  }

  @Test
  void isLeftOutWhereNothingIsHidden() {
    assertThat(withDistance("#fff", "").distance()).isNull();
    assertThat(withDistance("layer(100, 5)", "state { blend = add }").distance()).isNull();
    assertThat(withDistance("layer(100, 5)", "preview { mesh = plane }").distance()).isNull();
  }

  private static Program withDistance(String color, String rest) {
    String graph =
        """
      cloudloom 1
      node layer(from: float, density: float) -> color {
        return ray_march(density, bounds: vec2(from, from + 10), steps: 4).color
      }
      graph g : surface {
        param low: bool = false
        output color = %s
        %s
      }
      """
            .formatted(color, rest);
    return AddCloudDistance.apply(TestGraphs.compile(new Source("g.cloud", graph)));
  }
}
