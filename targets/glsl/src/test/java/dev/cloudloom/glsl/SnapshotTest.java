package dev.cloudloom.glsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.godot.GodotTarget;
import dev.cloudloom.glsl.plain.GlslTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole outputs, to be read as a user would. {@code -Dsnapshots=update} rewrites them. */
class SnapshotTest {
  private static final Path FOLDER = Path.of("src/test/resources/snapshots");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dots.gdshader",
        "dots.dusk.tres",
        "dots.globals.gd",
        "dots.tscn",
        "mist.clocked.gdshader",
        "dots.vert.glsl",
        "dots.frag.glsl",
        "mist.gdshader",
        "mist.frag.glsl"
      })
  void outputIsAsRecorded(String name) throws IOException {
    Program program = Fixtures.compile(FOLDER.resolve(name.replaceFirst("\\..*", ".cloud")));
    Map<String, byte[]> files = new HashMap<>(GodotTarget.files(program));
    files.putAll(GlslTarget.files(program));
    String text = Fixtures.text(files, name);
    if ("update".equals(System.getProperty("snapshots"))) {
      Files.writeString(FOLDER.resolve(name), text);
    }
    assertThat(text).isEqualTo(Files.readString(FOLDER.resolve(name)));
  }
}
