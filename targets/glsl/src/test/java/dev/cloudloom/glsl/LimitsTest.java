package dev.cloudloom.glsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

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
    assertThatThrownBy(() -> GodotTarget.files(reading)).hasMessageContaining("needs 17 textures");
  }
}
