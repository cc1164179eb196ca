package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.Png;
import dev.cloudloom.compiler.ir.Texture;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BadInputTest extends CommandTest {
  static List<String> writers() {
    return List.of("render ~/a.cloud -o ~/out/a.png", "export ~/a.cloud --target godot -o ~/out");
  }

  static List<String> readers() {
    return Stream.concat(writers().stream(), Stream.of("check ~/a.cloud")).toList();
  }

  @ParameterizedTest
  @MethodSource("readers")
  void syntaxError(String command) throws IOException {
    graph("a", "output color = vec3(1, 0");
    assertThat(refuse(command))
        .isEqualTo(
            """
        a.cloud:3:20: this `(` is never closed; add its `)`
        output color = vec3(1, 0
                           ^
        """);
  }

  @ParameterizedTest
  @MethodSource("readers")
  void wrongType(String command) throws IOException {
    graph("a", "output color = vec2(1) + vec3(1)");
    assertThat(refuse(command))
        .startsWith("a.cloud:3:")
        .contains("vec2", "vec3", "output color = vec2(1) + vec3(1)");
  }

  @ParameterizedTest
  @MethodSource("readers")
  void cycle(String command) throws IOException {
    graph("a", "hen = egg", "egg = hen", "output color = hen");
    assertThat(refuse(command))
        .containsPattern("^a.cloud:[34]:\\d+: .*(hen.*egg.*hen|egg.*hen.*egg)");
  }

  @ParameterizedTest
  @MethodSource("readers")
  void missingFile(String command) throws IOException {
    assertThat(refuse(command)).isEqualTo("a.cloud: no such file\n");
  }

  @ParameterizedTest
  @MethodSource("readers")
  void missingDamagedOrWrongTexture(String command) throws IOException {
    graph("a", "output color = sample(texture(\"sheet.png\"), uv)");
    assertThat(refuse(command)).startsWith("a.cloud:3:").contains("sheet.png", "no such file");
    Files.write(folder.resolve("sheet.png"), Arrays.copyOf(Png.encode(Texture.WHITE), 40));
    assertThat(refuse(command))
        .startsWith("a.cloud:3:")
        .contains("sheet.png: this PNG image is damaged");
    Files.writeString(folder.resolve("sheet.png"), "GIF89a");
    assertThat(refuse(command)).startsWith("a.cloud:3:").contains("sheet.png: this is a GIF image");
  }

  @ParameterizedTest
  @MethodSource("writers")
  void badOverrides(String command) throws IOException {
    graph(
        "a",
        "param puffs: int = 3 in 1..9",
        "preset stormy { puffs = 9 }",
        "output color = puffs / 9");
    assertThat(refuse(command + " --set pufs=4")).contains("--set pufs", "did you mean `puffs`?");
    assertThat(refuse(command + " --set puffs=10")).contains("puffs", "1..9");
    assertThat(refuse(command + " --preset storm")).contains("did you mean `stormy`?");
  }

  @Test
  void oneRunReportsEveryErrorOfEveryFile() throws IOException {
    graph("a", "x = 1 +", "y = remapp(x)", "output color = y");
    graph("b", "output color = nothing");
    assertThat(refuse("check ~/a.cloud ~/b.cloud").lines().filter(line -> line.contains(".cloud:")))
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("a.cloud:3:7: expected a value after `+`"),
            line ->
                assertThat(line).isEqualTo("a.cloud:4:5: no node `remapp`; did you mean `remap`?"),
            line -> assertThat(line).startsWith("b.cloud:3:16:"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "\"\"|Usage: cloudloom",
        "rendr a.cloud|no command `rendr`; did you mean `render`?",
        "check|Missing required parameter",
        "render a.cloud|Missing required option",
        "render a.cloud b.cloud -o a.png|`b.cloud` is one argument too many",
        "render a.cloud -o a.png --sise 4x4|no option `--sise`; did you mean `--size`?",
        "render a.cloud -o a.cloud|must end in .png",
        "render a.cloud -o a.png --size 512|`512` is not a size like 512x288",
        "render a.cloud -o a.png --size 0x4|1 to 16384 pixels a side",
        "render a.cloud -o a.png --size 99999x99999|1 to 16384 pixels a side",
        "render a.cloud -o a.png --time NaN|finite number of seconds",
        "render a.cloud -o a.png --threads 0|from 1 to 1024",
        "render a.cloud -o a.png --engine vulkan|`vulkan` is not one of cpu, gl, reference",
        "export a.cloud -o out --target godto|did you mean `godot`?",
        "export a.cloud -o out --target godot --plain-java|goes with --target java",
        "export a.cloud -o out --target java --package my.class|not a Java package name"
      })
  void wrongCall(String command, String message) {
    Run run = run(command);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("Exception");
  }
}
