package dev.cloudloom.shader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The layers share a module, so Maven does not keep them apart. */
class LayeringTest {
  private static final Path SOURCES = Path.of("src/main/java/dev/cloudloom");

  @Test
  void theShaderLayerUsesNoPrinterAndNoHost() throws IOException {
    assertThat(linesIn("shader")).noneMatch(line -> line.contains("dev.cloudloom.glsl"));
  }

  @Test
  void aPrinterUsesNoPassNoAnalysisAndNoHost() throws IOException {
    assertThat(linesIn("glsl/print"))
        .filteredOn(line -> line.matches("import .*dev\\.cloudloom\\..*"))
        .noneMatch(line -> line.matches(".*\\.(pass|pipeline|analysis|ShaderPipeline|Value)[.;].*"))
        .noneMatch(line -> line.matches(".*\\.glsl\\.(?!print).*"));
  }

  private static List<String> linesIn(String folder) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.walk(SOURCES.resolve(folder))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    assertThat(lines).isNotEmpty();
    return lines;
  }
}
