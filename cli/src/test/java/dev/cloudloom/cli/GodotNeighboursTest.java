package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an export would break elsewhere in its Godot project. */
class GodotNeighboursTest extends CommandTest {
  private static final String EXPORT = "export --target godot ";

  @BeforeEach
  void writeProject() throws IOException {
    write("game/project.godot", "config_version=5\n");
    graph("ga", "global param tint: color = #f00", "output color = tint");
    graph("gb", "global param tint: float = 0.5", "output color = tint");
  }

  private void write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  @Test
  void aGlobalHasOneTypeInAnExportAFolderAndAProject() throws IOException {
    assertThat(refuse(EXPORT + "~/ga.cloud ~/gb.cloud -o ~/out"))
        .startsWith("gb.cloud: the global `tint` is a float here and a vec4 in ga.cloud");
    succeed(EXPORT + "~/ga.cloud -o ~/out");
    assertThat(refuse(EXPORT + "~/gb.cloud -o ~/out")).contains("a vec4 in out/ga.gdshader");
    succeed(EXPORT + "~/ga.cloud -o ~/game/a");
    assertThat(refuse(EXPORT + "~/gb.cloud -o ~/game/deep/b")).contains("in game/a/ga.gdshader");
    assertThat(warn(EXPORT + "~/gb.cloud -o ~/game/deep/b --force")).contains("`tint`");
  }

  @Test
  void aGraphMayChangeItsGlobalUntilTheProjectHasSavedIt() throws IOException {
    succeed(EXPORT + "~/ga.cloud -o ~/game");
    graph("ga", "global param tint: float = 1", "output color = tint");
    succeed(EXPORT + "~/ga.cloud -o ~/game");
    write(
        "game/project.godot",
        "[shader_globals]\r\n\r\ntint={\r\n\"type\": \"color\",\r\n\"value\": Color(1, 0, 0, 1)\r\n}\r\n");
    assertThat(refuse(EXPORT + "~/ga.cloud -o ~/game")).contains("project.godot", "Shader Globals");
    graph("ga", "global param tint: color = #00f", "output color = tint");
    succeed(EXPORT + "~/ga.cloud -o ~/game");
  }

  @Test
  void theUsersOwnShadersCountUnlessGodotIgnoresThem() throws IOException {
    write("game/old/water.gdshader", "shader_type spatial;\nglobal uniform highp vec3 tint;\n");
    assertThat(refuse(EXPORT + "~/gb.cloud -o ~/game/sky")).contains("a vec3 in game/old/water");
    write("game/old/.gdignore", "");
    succeed(EXPORT + "~/gb.cloud -o ~/game/sky");
  }

  @Test
  void aRenamedParameterIsNamedWhereverASceneSetsIt() throws IOException {
    graph("a", "instance param seed: float = 0", "output color = seed");
    succeed(EXPORT + "~/a.cloud -o ~/game/sky");
    String scene =
        """
        [gd_scene format=3]
        [ext_resource type="PackedScene" path="res://sky/a.tscn" id="1"]
        [node name="A" instance=ExtResource("1")]
        instance_shader_parameters/seed = 4.0
        """;
    write("game/level.tscn", scene);
    write("game/other.tscn", scene.replace("sky/a.tscn", "sea/lava.tscn"));
    graph("a", "instance param variety: float = 0", "output color = variety");
    assertThat(warn(EXPORT + "~/a.cloud -o ~/game/sky"))
        .isEqualTo("game/level.tscn: sets `seed`, which the graph no longer has\n");
  }
}
