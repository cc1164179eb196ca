package dev.cloudloom.compiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Clouds;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.Ir;
import dev.cloudloom.compiler.pass.TestPipelines;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import java.util.List;
import org.junit.jupiter.api.Test;

class RatesTest {
  @Test
  void eachComponentOfAKernelHasItsOwnRate() {
    String graph = Clouds.canvas("output color = vec4(sin(uv), uv.x * uv.y, cos(time))");
    List<Value> roots =
        TestPipelines.forKernels(List.of(ProjectBuiltins.of(Clouds.compile(graph))));
    assertThat(roots)
        .extracting(Rates.of(roots)::rate)
        .containsExactly(Rate.COLUMN, Rate.ROW, Rate.PIXEL, Rate.FRAME);
  }

  @Test
  void theFrontierIsTheLastPerFrameValueBeforeEachPerPixelOne() {
    List<Value> roots =
        Ir.of("phase = time * 3  wave = sin(phase)  gain = exp(time)  it = uv.x * wave + gain");
    assertThat(Rates.of(roots).frontier(roots, Rate::isUniform))
        .extracting(Value::name)
        .containsExactly("wave", "gain");
  }
}
