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
import dev.cloudloom.shader.ShaderPipeline;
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
  void aLoopOfFewInstructionsIsLeftForTheDriverToUnroll() {
    Program costly =
        Fixtures.compile(
            """
            graph waves : canvas {
              output color = repeat i in 8 carry (v = uv.xyxy) { next v = sin(v) + exp(v.yzwx) }
            }""");
    assertThat(GlslShader.of(costly).fragment()).contains("for (").doesNotContain("while");
  }

  @Test
  void aLoopOfManyComponentsTestsItsCountAtTheEnd() {
    Program wide =
        Fixtures.compile(
            """
            graph waves : canvas {
              output color = repeat i in 32 carry (v = uv.xyxy) {
                next v = mix(sin(v), cos(v.yzwx), v.zwxy) * v + dot(v, v.wzyx)
              }
            }""");
    assertThat(GlslShader.of(wide).fragment()).contains("} while (");
  }

  @Test
  void aFractalThatStopsOnceSettledCannotBeUnrolled() {
    Program threshold =
        Fixtures.compile(
            """
            graph cover : canvas {
              sum = repeat i in 8 carry (total = 0.0, at = uv, strength = 0.5) {
                next total = total + strength * (sine_hash(at) + sine_hash(at.yx) + sine_hash(-at)
                  + sine_hash(at + 1) + sine_hash(at + 2))
                next at = at * 2
                next strength = strength * 0.5
              }
              output color = step(2.5, sum.total)
            }""");
    assertThat(GlslShader.of(threshold).fragment()).contains("i < 64;", "i + 1 >= 8");
  }

  @Test
  void aMovingNoiseLeavesAllWorkOnItsFarPartToTheVertexStage() {
    Program moving =
        Fixtures.compile(
            """
            graph drift : canvas {
              output color = value_noise(uv + time, scale: 1) + value_noise(uv * 3 - time, scale: 1)
            }""");
    Program clocked = ShaderPipeline.addClock(ShaderPipeline.optimise(moving)).program();
    assertThat(GlslShader.ofOptimised(clocked).fragment())
        .contains("flat in uint")
        .containsOnlyOnce("floor(")
        .containsOnlyOnce("ivec2(")
        .doesNotContain("fract(");
  }

  @Test
  void workOnWhatAllPixelsShareLeavesAFunctionForATable() {
    Program shapes =
        Fixtures.compile(
            """
            node ring(at: vec2, turn: float) -> float {
              return fract(length(at * at + 1) * 3 - sin(turn) * cos(turn * 3))
            }
            graph rings : canvas {
              output color = repeat i in 4 carry (sum = 0.0) {
                next sum = sum + ring(uv + sum, time * i) * ring(uv.yx - sum, time * i)
              }
            }""");
    assertThat(GlslShader.of(shapes).fragment()).contains("table[i]").doesNotContain("sin(");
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
