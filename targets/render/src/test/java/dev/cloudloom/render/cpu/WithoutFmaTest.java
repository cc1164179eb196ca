package dev.cloudloom.render.cpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import dev.cloudloom.kernel.KernelSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * On a JVM that is told not to fuse, {@code Math.fma} goes through {@code BigDecimal}. So a kernel
 * that never loads that class there has never taken the slow way.
 */
final class WithoutFmaTest {
  private static final Program GRAPH =
      Kernels.canvas(
          """
          tone = mix(value_noise(uv * time), exp(-uv.x * uv.y), smoothstep(0, 3, time))
          output color = vec4(tone, sin(tone), fract(sin(tone) * 43758.5), 1)
          query tone(uv, time) = tone
          """);

  private static final String MAIN =
      """
      class Main {
        public static void main(String[] args) {
          var kernel = new KERNEL(1);
          int[] argb = new int[64];
          kernel.render(8, 8, 1.5, argb);
          System.out.println("drew " + (argb[63] >>> 24) + " " + (kernel.tone(0.3f, 0.7f, 1.5) > 0));
        }
      }
      """;

  @ParameterizedTest
  @EnumSource
  void neitherAFrameNorAQueryFallsBackOnBigDecimal(Flavour flavour, @TempDir Path folder)
      throws IOException, InterruptedException {
    KernelSource kernel = JavaTarget.generate(GRAPH, flavour);
    String text = kernel.text() + MAIN.replace("KERNEL", kernel.className());
    KernelSource withMain = new KernelSource(kernel.className(), text, Map.of());
    for (var file : Javac.compile(withMain, flavour.javacOptions()).entrySet()) {
      Files.write(folder.resolve(file.getKey() + ".class"), file.getValue());
    }
    List<String> command = new ArrayList<>();
    command.add(ProcessHandle.current().info().command().orElseThrow());
    command.addAll(List.of("-XX:-UseFMA", "-verbose:class", "--add-modules=jdk.incubator.vector"));
    command.addAll(List.of("-cp", folder.toString(), "Main"));
    Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> output = new String(java.getInputStream().readAllBytes(), UTF_8).lines().toList();
    assertThat(java.waitFor()).isZero();
    assertThat(output.stream().filter(line -> line.matches("drew.*|.*math\\.BigDecimal .*")))
        .containsExactly("drew 255 true");
  }
}
