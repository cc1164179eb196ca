package dev.cloudloom.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Clouds;
import dev.cloudloom.compiler.ir.IrText;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.pass.loops.UnrollArrayLoops;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class UnrollArrayLoopsTest {
  private static String array(int length, IntFunction<String> element) {
    return IntStream.range(0, length).mapToObj(element).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String replace(int length) {
    return "node replace(all: float[%d], at: int, x: float) -> float[%<d] { return %s }\n"
        .formatted(length, array(length, "at == %1$d ? x : all[%1$d]"::formatted));
  }

  /** Each element is made from the one before. */
  private static String fill(int length, String count, String index, String exit) {
    return "a = (repeat i in %s carry (a = %s) { next a = replace(a, %s, sin(a[i])) %s }).a\n"
        .formatted(count, array(length, i -> i == 0 ? "uv.x" : "0.0"), index, exit);
  }

  @Test
  void aShadersWritesBecomePlainValues() {
    List<Value> roots = Ir.of(replace(4), fill(4, "3", "i + 1", "") + "it = a[3] - a[1]");
    assertThat(IrText.of(TestPipelines.forShaders(roots)))
        .isEqualTo(
            """
            %0 = uv.x
            %1 = sin(%0)
            %2 = sin(%1)
            %3 = sin(%2)
            it = sub(%3, %1)
            return it
            """);
  }

  @Test
  void aKernelReadsWithoutChoicesAndAShaderKeepsThatLoop() {
    String sum = "output color = (repeat i in 40 carry (t = 0.0) { next t = t / 2 + a[49 - i] }).t";
    Program program =
        Clouds.compile(replace(50) + Clouds.canvas(fill(50, "49", "i + 1", "") + sum));
    List<Value> plain = List.of(ProjectBuiltins.of(program));
    List<Value> kernel = TestPipelines.forKernels(plain);
    List<Value> shader = TestPipelines.forShaders(plain);
    assertThat(IrText.of(kernel)).doesNotContain("select", "repeat");
    assertThat(IrText.of(shader)).doesNotContain("select").containsOnlyOnce("repeat");

    Frame frame = Frame.of(program).withSize(5, 1);
    assertThat(SharedPipelinesTest.bits(kernel, frame))
        .isEqualTo(SharedPipelinesTest.bits(plain, frame));
    assertThat(SharedPipelinesTest.bits(shader, frame))
        .isEqualTo(SharedPipelinesTest.bits(plain, frame));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          3;                             int(uv.y * 4); ''
          int(clamp(uv.y * 4, 0, 3));    i + 1;         ''
          3;                             i + 1;         until a[1] > uv.y
          """)
  void leavesAloneWhatDiffersBetweenPixels(String count, String index, String exit) {
    List<Value> roots =
        Simplify.apply(Ir.of(replace(4), fill(4, count, index, exit) + "it = a[3]"));
    assertThat(UnrollArrayLoops.IN_SHADER.apply(roots)).isEqualTo(roots);
  }
}
