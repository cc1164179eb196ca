package dev.cloudloom.glsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.godot.GodotTarget;
import dev.cloudloom.glsl.plain.GlslTarget;
import dev.cloudloom.glsl.three.ThreeTarget;
import dev.cloudloom.grammar.InputException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  private static Program graph(String kind, int count, String parameter, String color) {
    String parameters =
        IntStream.range(0, count)
            .mapToObj(i -> parameter.replace("NAME", "p" + i))
            .collect(Collectors.joining("\n"));
    return Fixtures.compile(
        "graph g : %s { %s output color = %s }".formatted(kind, parameters, color));
  }

  @Test
  void godotTakesSixteenInstanceParameters() {
    String parameter = "instance param NAME: float = 0";
    assertThat(GodotTarget.files(graph("canvas", 16, parameter, "p0"))).containsKey("g.gdshader");
    assertThatThrownBy(() -> GodotTarget.files(graph("canvas", 17, parameter, "p0")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("`g` has 17 instance parameters, but Godot allows 16")
        .hasMessageContaining("`p16`");
  }

  @Test
  void plainGlslComesWithTheImagesOfItsBakes() {
    var files =
        GlslTarget.files(graph("canvas", 1, "NAME = bake_3d(point.z, size: ivec3(1, 1, 2))", "p0"));
    assertThat(
            new AssetFiles()
                .image("g.p0.png", Objects.requireNonNull(files.get("g.p0.png")))
                .argb())
        .containsExactly(0xff400000, 0xffbf0000);
  }

  @Test
  void aSkyHasNoInstancesNorVaryings() {
    Program sky = graph("sky", 17, "instance param NAME: float = 0", "direction * sin(p0 * time)");
    assertThat(Fixtures.text(GodotTarget.files(sky), "g.gdshader"))
        .contains("\nuniform float p16 = 0.0;")
        .doesNotContain("varying", "vertex()");
  }

  @Test
  void theEnginesOwnTexturesCountToo() {
    String parameter = "param NAME: palette = palette([#fff])";
    assertThat(GlslTarget.files(graph("surface", 16, parameter, "uv.x"))).hasSize(2);
    Program reading = graph("surface", 16, parameter, "scene_distance");
    assertThatThrownBy(() -> GlslTarget.files(reading)).hasMessageContaining("needs 17 textures");
  }

  @ParameterizedTest
  @CsvSource({"canvas, 8", "surface, 9", "sky, 13"})
  void godotLeavesAMaterialFewerTextures(String kind, int most) {
    String parameter = "param NAME: palette = palette([#fff])";
    assertThat(GodotTarget.files(graph(kind, most, parameter, "time"))).containsKey("g.gdshader");
    assertThatThrownBy(() -> GodotTarget.files(graph(kind, most + 1, parameter, "time")))
        .hasMessageContainingAll("needs " + (most + 1) + " textures", "only " + most + ";");
  }

  @Test
  void aFunctionTakesWhatABrowserAllows() {
    String inputs =
        IntStream.range(0, 255)
            .mapToObj("a%s: float = uv.x * %<s.5,"::formatted)
            .collect(Collectors.joining());
    String sum = IntStream.range(0, 255).mapToObj(i -> "a" + i).collect(Collectors.joining("+"));
    Program program =
        Fixtures.compile(
            "node f(%s) -> float { return %s } graph g : canvas { output color = f() }"
                .formatted(inputs, sum));
    assertThatThrownBy(() -> ThreeTarget.files(program))
        .hasMessageContaining("passes 256 values into and out of `f`");
  }

  @Test
  void callsGoAsDeepAsABrowserAllows() {
    String body = "return cos(sin(y + x) * exp(x) + log(x + 2)) * tan(x)";
    String nodes =
        IntStream.range(0, 260)
            .mapToObj(
                i -> "node f%s(x: float) -> float { y = f%s(x) %s }".formatted(i + 1, i, body))
            .collect(Collectors.joining("\n", "node f0(x: float) -> float { return x }", ""));
    String graph = nodes + " graph g : canvas { output color = f%s(uv.x) }";
    assertThat(GlslTarget.files(Fixtures.compile(graph.formatted(250)))).hasSize(2);
    assertThatThrownBy(() -> ThreeTarget.files(Fixtures.compile(graph.formatted(260))))
        .hasMessageContaining("calls nodes 251 deep from `f251`");
  }

  @Test
  void aLongArrayBecomesAnImageUnlessItIsComputed() {
    String rest =
        IntStream.range(0, 1024).mapToObj(", %s.5"::formatted).collect(Collectors.joining());
    String color = "[%s" + rest + "][int(pixel.x)]";
    assertThat(GlslTarget.files(graph("canvas", 0, "", color.formatted("0.1"))))
        .containsKey("g.lookup_table.png");
    assertThatThrownBy(() -> GlslTarget.files(graph("canvas", 0, "", color.formatted("time"))))
        .hasMessageContaining("an array of 1025 elements");
  }

  @Test
  void aShortShaderThatNoDriverCouldOpenUpIsRefused() {
    String nodes =
        IntStream.range(0, 30)
            .mapToObj(
                i ->
                    "node f%s(x: float) -> float { return f%s(sin(x)) + f%<s(cos(x)) }"
                        .formatted(i + 1, i))
            .collect(Collectors.joining("\n", "node f0(x: float) -> float { return x }", ""));
    String graph = " graph g : canvas { output color = f%s(uv.x) }";
    assertThat(GlslTarget.files(Fixtures.compile(nodes + graph.formatted(10)))).hasSize(2);
    Program doubling = Fixtures.compile(nodes + graph.formatted(30));
    assertThatThrownBy(() -> GlslTarget.files(doubling)).hasMessageContaining("opened up");
    assertThatThrownBy(() -> GodotTarget.files(doubling)).hasMessageContaining("opened up");
  }
}
