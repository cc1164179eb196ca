package dev.cloudloom.glsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.pipeline.PassTrace;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.godot.GodotTarget;
import dev.cloudloom.glsl.lwjgl.LwjglTarget;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.glsl.plain.GlslTarget;
import dev.cloudloom.glsl.three.ThreeTarget;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShaderPipelineTest {
  private static final Path SNAPSHOTS = Path.of("src/test/resources/snapshots");

  private final Program dots = Fixtures.compile(SNAPSHOTS.resolve("dots.cloud"));

  @Test
  void anExportRunsTheCommonPassesOnce() {
    List<Consumer<Program>> targets =
        List.of(GodotTarget::files, ThreeTarget::files, LwjglTarget::files, GlslTarget::files);
    for (Consumer<Program> target : targets) {
      assertThat(PassTrace.of(() -> target.accept(dots)))
          .extracting(event -> event.pass().name())
          .containsOnlyOnce("bake-textures", "unroll-array-loops", "sink-last-iteration")
          .endsWith("hoist-to-vertex-stage", "rotate-loops");
    }
  }

  @Test
  void aGraphIsSplitAtItsCachesByAListedPass() {
    Program cached =
        Fixtures.compile("graph haze : sky { output color = cache(sin(direction.x + time)) }");
    assertThat(PassTrace.of(() -> GlslTarget.files(cached)))
        .filteredOn(event -> event.pass().name().equals("split-caches"))
        .extracting(PassTrace.Event::outcome)
        .containsExactly(PassTrace.Outcome.CHANGED);
  }

  @Test
  void aSkippedPassLeavesNoTrace() {
    assertThat(GlslShader.of(dots).fragment())
        .contains("flat in vec2 v_centre_table[8];", "} while (");
    assertThat(skipping("rotate-loops")).contains("for (").doesNotContain("while");
    assertThat(skipping("tabulate-in-varyings")).contains("flat in").doesNotContain("_table");
    assertThat(skipping("hoist-to-vertex-stage")).doesNotContain("flat in");
  }

  @Test
  void aShaderIsValidWithNoOptimisation(@TempDir Path folder) throws Exception {
    for (Program program : List.of(dots, Fixtures.compile(SNAPSHOTS.resolve("mist.cloud")))) {
      Fixtures.validate(program.with(new PassOptions(false, List.of())), folder);
    }
  }

  private String skipping(String pass) {
    return GlslShader.of(dots.with(new PassOptions(true, List.of(pass)))).fragment();
  }
}
