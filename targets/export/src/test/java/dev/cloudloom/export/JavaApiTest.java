package dev.cloudloom.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaApiTest {
  @TempDir Path folder;

  @Test
  void theManualsExampleCompilesAndDraws() throws IOException, ReflectiveOperationException {
    String manual = Files.readString(Path.of("../../docs/java-api.md"));
    String example = manual.split("```java", -1)[1].split("```", -1)[0];
    Path source = Files.writeString(folder.resolve("Seeds.java"), example);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Object arguments = new String[] {graph().toString(), folder.toString()};
      loader.loadClass("Seeds").getMethod("main", String[].class).invoke(null, arguments);
    }
    byte[] third = Files.readAllBytes(folder.resolve("seed3.png"));
    assertThat(new AssetFiles().image("seed3.png", third).argb())
        .hasSize(256 * 64)
        .containsOnly(0xff030200);
  }

  @Test
  void aSettingMustFitItsParameter() throws IOException {
    Program program = Graphs.load(graph());
    assertThatThrownBy(() -> Graphs.setting(program, "sed", 1))
        .isInstanceOf(InputException.class)
        .hasMessageEndingWith("did you mean `seed`?");
    assertThatThrownBy(() -> Graphs.setting(program, "seed", 1, 2))
        .hasMessage("`seed` takes one number");
    assertThatThrownBy(() -> Graphs.setting(program, "seed", 1.5))
        .hasMessage("`seed` cannot hold 1.5");
    assertThatThrownBy(() -> Graphs.setting(program, "seed", 10))
        .hasMessage("`seed` must be in 0.0..9.0, not 10.0");
    assertThatThrownBy(() -> Graphs.setting(program, "camera_2d", 0, Double.NaN))
        .hasMessage("`camera_2d` cannot hold NaN");
  }

  private Path graph() throws IOException {
    return Files.writeString(
        folder.resolve("a.cloud"),
        """
        cloudloom 1
        graph a : canvas {
          param seed: int = 0 in 0..9
          output color = vec4(float(seed) / 255, time / 255, 0, 1)
        }
        """);
  }
}
