package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.export.Export;
import dev.cloudloom.export.Target;
import dev.cloudloom.glsl.godot.GodotTarget;
import dev.cloudloom.samples.TestGraphs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game in {@code packed/}, exported without a screen as a build server would, then played. */
class GodotPackTest {
  private static final GodotHost GODOT = new GodotHost("gl_compatibility", true);
  private static final Path GAME = GodotHost.PROJECT.resolve("packed");
  private static final Path FOLDER = Path.of("target/engines/pack");
  private static final Path PROJECT = FOLDER.resolve("project");

  @BeforeAll
  static void playTheProject() throws IOException, InterruptedException {
    GODOT.require();
    Matrix.emptied(FOLDER);
    Files.createFile(Files.createDirectories(PROJECT.resolve("results")).resolve(".gdignore"));
    Files.writeString(
        PROJECT.resolve("project.godot"),
        Files.readString(GodotHost.PROJECT.resolve("project.godot"))
            .replace("[application]\n", "[application]\nrun/main_scene=\"res://main.tscn\"\n"));
    for (String name : List.of("main.tscn", "main.gd", "export_presets.cfg")) {
      Files.copy(GAME.resolve(name), PROJECT.resolve(name));
    }
    Export export = new Export(PROJECT.resolve("clouds"), Target.GODOT);
    for (Path graph : Tools.files(List.of(GAME), ".cloud")) {
      export.add(graph, GodotTarget.files(TestGraphs.COMPILER.compile(graph, Overrides.NONE)));
    }
    export.write();
    GODOT.run(PROJECT);
  }

  @Test
  void aReloadedSceneStartsWithItsOwnWeather() {
    assertThat(pixels(PROJECT, "reloaded"))
        .isEqualTo(pixels(PROJECT, "start"))
        .isNotEqualTo(pixels(PROJECT, "storm"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"all", "selected"})
  void aPackShowsWhatTheProjectDoes(String preset) throws IOException, InterruptedException {
    GODOT.run(PROJECT, "--headless", "--export-pack", preset, "results/game.pck");
    // Away from the project, where Godot would find any file that the pack lacks.
    Path player = FOLDER.resolve(preset);
    Files.createDirectories(player.resolve("results"));
    Files.move(PROJECT.resolve("results/game.pck"), player.resolve("game.pck"));
    GODOT.run(player, "--main-pack", "game.pck");
    for (String picture : List.of("start", "storm", "reloaded")) {
      assertThat(pixels(player, picture)).as(picture).isEqualTo(pixels(PROJECT, picture));
    }
  }

  private static int[] pixels(Path folder, String picture) {
    return GodotHost.read(folder.resolve("results/" + picture + ".png")).argb();
  }
}
