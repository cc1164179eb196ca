package dev.cloudloom.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.Png;
import dev.cloudloom.export.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportCommandTest extends CommandTest {
  @ParameterizedTest
  @EnumSource(Target.class)
  void replacesItsOwnFilesAndNoOthers(Target target) throws IOException {
    graph(
        "a",
        "global param tint: color = #fff",
        "param colors: palette = palette([#000, #fff])",
        "preset red { tint = #f00 }",
        "output color = sample(colors, uv) * tint");
    String command = "export ~/a.cloud -o ~/out --target " + target;
    List<String> written = succeed(command).lines().toList();
    assertThat(files()).containsAll(written).hasSize(written.size() + 3);
    assertThat(written).isNotEmpty();
    for (String name : written) {
      Path file = folder.resolve(name);
      byte[] generated = Files.readAllBytes(file);
      Files.writeString(file, "mine");
      assertThat(refuse(command)).startsWith(name + ": Cloudloom did not generate this file");
      assertThat(file).hasContent("mine");
      Files.delete(file);
      succeed(command);
      assertThat(file).hasBinaryContent(generated);
    }
  }

  @Test
  void namesFilesAfterTheGraph() throws IOException {
    Files.move(graph("drift", "output color = uv.x"), folder.resolve("a.cloud"));
    assertThat(succeed("export ~/a.cloud -o ~/out --target godot"))
        .startsWith("out/drift.gdshader\n");
  }

  @Test
  void writesTheJavaFlavourAndPackageAskedFor() throws IOException {
    graph("a", "output color = uv.x * uv.y");
    assertThat(succeed("export ~/a.cloud -o ~/ --target java")).isEqualTo("AKernel.java\n");
    assertThat(folder.resolve("AKernel.java")).content().contains("jdk.incubator.vector");
    assertThat(succeed("export ~/a.cloud -o ~/ --target java --plain-java --package my.sky"))
        .isEqualTo("APlainKernel.java\n");
    assertThat(folder.resolve("APlainKernel.java"))
        .content()
        .contains("package my.sky;")
        .doesNotContain("import jdk.incubator");
    assertThat(succeed("export ~/a.cloud -o ~/ --target java --class Sky")).isEqualTo("Sky.java\n");
    assertThat(succeed("export ~/a.cloud -o ~/ --target lwjgl --class Gpu"))
        .startsWith("Gpu.java\n");
  }

  @Test
  void leavesOutTheDemoIfAsked() throws IOException {
    graph("a", "output color = 1");
    assertThat(succeed("export ~/a.cloud -o ~/ --target three"))
        .isEqualTo("a.js\na.d.ts\na.html\n");
    assertThat(succeed("export ~/a.cloud -o ~/ --target three --no-demo"))
        .isEqualTo("a.js\na.d.ts\n");
    assertThat(succeed("export ~/a.cloud -o ~/ --target lwjgl --no-demo"))
        .isEqualTo("AShader.java\na.frag.glsl\na.vert.glsl\n");
  }

  @Test
  void writesNothingUnlessEveryGraphIsGood() throws IOException {
    graph("a", "output color = 1");
    graph("b", "output color = nothing");
    assertThat(refuse("export ~/a.cloud ~/b.cloud -o ~/out --target three"))
        .startsWith("b.cloud:3:16:");
  }

  @Test
  void writesNothingUnlessEveryFileCanBeWritten() throws IOException {
    graph("a", "output color = 1");
    graph("b", "output color = 0");
    Files.createDirectory(folder.resolve("b.gdshader"));
    assertThat(refuse("export ~/a.cloud ~/b.cloud -o ~/ --target godot"))
        .startsWith("b.gdshader: cannot be written");
  }

  @Test
  void refusesNamesThatDifferOnlyInCase() throws IOException {
    graph("a", "output color = 0", "preset dusk {}", "preset Dusk {}");
    assertThat(refuse("export ~/a.cloud -o ~/out --target godot"))
        .isEqualTo(
            "a.cloud: a.dusk.tres and a.Dusk.tres would be one file on Windows and macOS; rename a graph or preset by more than its case\n");
    Files.move(graph("Sky", "output color = 0"), folder.resolve("b.cloud"));
    Files.move(graph("sky", "output color = 0"), folder.resolve("c.cloud"));
    assertThat(refuse("export ~/b.cloud ~/c.cloud -o ~/out --target glsl")).contains("one file");
  }

  @ParameterizedTest
  @EnumSource(names = "JAVA", mode = EnumSource.Mode.EXCLUDE)
  void refusesParametersThatSomeDevicesCannotHold(Target target) throws IOException {
    String command = "export ~/a.cloud -o ~/out --target " + target;
    String most =
        IntStream.range(0, 200).mapToObj("param p%s: vec3 = 0 "::formatted).collect(joining());
    graph("a", most, "output color = p0");
    succeed(command);
    graph("a", most, "param more: bool = true", "output color = p0");
    assertThat(refuse(command)).contains("parameters of 801 numbers", "only 800");
    Files.write(folder.resolve("tall.png"), Png.encode(1, 2049, new int[2049]));
    graph("a", "output color = sample(texture(\"tall.png\", slices: 2049), point)");
    assertThat(refuse(command)).contains("2049 pixels along a side of the 3D texture `tall`");
  }

  @Test
  void refusesTwoGraphsOfOneName() throws IOException {
    Files.move(graph("a", "output color = 0"), folder.resolve("copy.cloud"));
    graph("a", "output color = 1");
    assertThat(refuse("export ~/a.cloud ~/copy.cloud -o ~/out --target godot"))
        .isEqualTo("copy.cloud: a.cloud also generates out/a.gdshader; rename one of the graphs\n");
  }
}
