package dev.cloudloom.samples;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.glsl.godot.GodotTarget;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.importer.Importer;
import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.engines.Agreement;
import dev.cloudloom.samples.engines.BaselineHost;
import dev.cloudloom.samples.engines.Matrix;
import dev.cloudloom.samples.engines.Shot;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
  private static final int RANDOM_SHADERS = Integer.getInteger("random_shaders", 4);

  @TestFactory
  Stream<DynamicTest> eachSamplesGodotExportImportsAndDrawsTheSamePicture() throws IOException {
    return TestGraphs.shotsIn(TestGraphs.SAMPLES).stream()
        .filter(shot -> shot.preset() == null)
        .map(shot -> dynamicTest(shot.name(), () -> roundTrip(shot)));
  }

  /** The imports are drawn by the reference interpreter, and the originals by OpenGL. */
  @TestFactory
  Stream<DynamicTest> randomControlFlowMeansWhatItDoesToADriver(@TempDir Path folder)
      throws IOException {
    List<Shot> shots = new ArrayList<>();
    for (int seed = 0; seed < RANDOM_SHADERS; seed++) {
      String shader = new RandomShader(seed).text();
      Files.writeString(folder.resolve("random_" + seed + ".frag"), shader);
      shots.add(Shot.of("random_" + seed, imported("random_" + seed, shader), 16, 12));
    }
    return new Matrix("import", shots).on(List.of(new BaselineHost(folder)));
  }

  /** A driver turns these powers into products, which a negative base survives. */
  @TestFactory
  Stream<DynamicTest> powersOfNegativeNumbersAreTheDrivers(@TempDir Path folder)
      throws IOException {
    String shader =
        """
        float raised(float x, float power) { return pow(x, power); }
        float twice(float x) { return x + x; }
        void mainImage(out vec4 color, vec2 at) {
          vec2 p = at / iResolution.xy * 2.0 - 1.0;
          color = vec4(raised(p.x, 2.0), raised(p.y, 4.0), pow(p.x * p.y, twice(1.0)), 1);
        }
        """;
    Files.writeString(folder.resolve("powers.frag"), shader);
    Shot shot = Shot.of("powers", imported("powers", shader), 16, 12);
    return new Matrix("powers", List.of(shot)).on(List.of(new BaselineHost(folder)));
  }

  private static void roundTrip(Shot full) {
    Program sample = TextureBaker.IN_MEMORY.bake(full.program());
    Shot shot = Shot.of(full.name(), sample, full.width() / 3, full.height() / 3);
    byte[] export = requireNonNull(GodotTarget.files(sample).get(sample.name() + ".gdshader"));
    Program back = imported(sample.name(), new String(export, StandardCharsets.UTF_8));
    assertThat(back.kind()).isEqualTo(sample.kind());
    assertThat(back.state()).isEqualTo(sample.state());
    assertThat(back.parameters()).noneMatch(it -> it.name().startsWith("cloudloom_"));

    // A shader holds no images, globals or scene. Godot takes those from a material and a project.
    Map<String, Setting> outside = new HashMap<>();
    GodotTarget.uniformNames(sample)
        .forEach(
            (parameter, uniform) -> {
              if (!(sample.defaults().get(parameter) instanceof Literal)
                  || parameter.storage() == Parameter.Storage.GLOBAL) {
                outside.put(uniform, sample.defaults().get(parameter));
              }
            });
    Settings settings = back.defaults();
    for (Parameter parameter : back.parameters()) {
      settings =
          settings.with(parameter, outside.getOrDefault(parameter.name(), settings.get(parameter)));
    }
    for (Parameter scene : Scene.parameters(sample.kind())) {
      settings = settings.with(scene, sample.defaults().get(scene));
    }
    var staged =
        new Program(
            back.name(),
            back.doc(),
            back.kind(),
            back.parameters(),
            settings,
            back.presets(),
            back.state(),
            sample.preview(),
            back.color(),
            back.discard(),
            List.of());

    Picture expected = draw(sample, shot.frame());
    assertThat(Agreement.isFlat(expected, shot.regions().getFirst())).isFalse();
    Picture actual =
        draw(staged, Shot.of(shot.name(), staged, shot.width(), shot.height()).frame());
    assertThat(Agreement.faults(expected, actual, shot.regions())).isEmpty();
  }

  private static Program imported(String name, String shader) {
    String text =
        new Importer(TestGraphs.COMPILER)
            .convert(new Source(name, shader), Path.of(""), name)
            .text();
    return TestGraphs.compile(new Source(name + ".cloud", text));
  }

  private static Picture draw(Program program, Frame frame) {
    return TestGraphs.reference(program, frame);
  }
}
