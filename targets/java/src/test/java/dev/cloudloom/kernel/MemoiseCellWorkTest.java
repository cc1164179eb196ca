package dev.cloudloom.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.IrText;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.kernel.pass.KernelIr;
import dev.cloudloom.nodes.StandardLibrary;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class MemoiseCellWorkTest {
  private static final Compiler COMPILER = new Compiler(new StandardLibrary(), new AssetFiles());
  private static final String NODES =
      """
      cloudloom 2
      node grain(x: float) -> float { return fract(sin(x) * 4000) }
      node corner(cell: vec2) -> float { return grain(dot(cell, vec2(12.9, 78.2))) }
      node lattice(cell: vec2, part: vec2) -> float {
        top = mix(corner(cell), corner(cell + vec2(1, 0)), part.x)
        return mix(top, mix(corner(cell + vec2(0, 1)), corner(cell + 1), part.x), part.y)
      }
      node noise(p: vec2) -> float { return lattice(floor(p), fract(p)) }
      """;

  /** The functions that the kernel's pipeline leaves. */
  private static List<Function> memoised(String color) {
    String text = NODES + "graph g : canvas { p = uv * 9 + uv.yx  output color = " + color + " }";
    Program program = COMPILER.compile(new Source("g.cloud", text), Path.of("."), Overrides.NONE);
    return Walk.functions(
        KernelPipeline.PICTURE.run(KernelIr.ofPicture(program), PassOptions.ALL).roots());
  }

  @Test
  void theHashesOfACellBecomeAFunctionOfIt() {
    List<Function> functions = memoised("mix(grain(floor(p.x)), grain(floor(p.x) + 1), p.y)");
    assertThat(IrText.of(functions.getFirst().results()))
        .isEqualTo(
            """
            %0 = add(key, 1.0)
            %1 = sin(%0)
            %2 = mul(%1, 4000.0)
            %3 = floor(%2)
            %4 = sub(%2, %3)
            %5 = sin(key)
            %6 = mul(%5, 4000.0)
            %7 = floor(%6)
            %8 = sub(%6, %7)
            return %4, %8
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          noise(p)                                                         | 2 | 4
          lattice(trunc(p - 4), fract(p))                                  | 2 | 4
          lattice(ceil(p), fract(p))                                       | 2 | 4
          lattice(vec2(ivec2(p)), fract(p))                                | 2 | 4
          noise(rotate(floor(uv * 50), angle: 30) / 7)                     | 2 | 4
          lattice(floor(p) + (fract(p.x) < fract(p.y) ? 1.0 : 3.0), p)     | 2 | 8
          lattice(floor(p) + step(fract(p), p.yx / 9), p)                  | 4 | 4
          lattice(vec2(floor(p.x) + 57 * floor(p.y), 0), p)                | 1 | 4
          """)
  void cellsAreFoundByWhatTheyCompute(String color, int keys, int results) {
    assertThat(memoised(color))
        .singleElement()
        .satisfies(
            function -> {
              assertThat(function.parameters()).hasSize(keys);
              assertThat(function.results()).hasSize(results);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "value_noise_3d(vec3(p, p.x * p.y))", // an integer hash is cheaper than a look-up
        "lattice(p, p)", // smooth
        "lattice(floor(vec2(time)), p)", // once a frame
        "mix(grain(floor(uv.x * 9)), grain(floor(uv.x * 9) + 1), p.y)", // once a column
      })
  void otherWorkIsLeftAlone(String color) {
    assertThat(memoised(color)).isEmpty();
  }
}
