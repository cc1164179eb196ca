package dev.cloudloom.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.Space;
import dev.cloudloom.nodes.StandardLibrary;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shape of plans and text. The cpu engine's tests compile and run them. */
final class JavaTargetTest {
  private static Program graph(String body) {
    Source source = new Source("test.cloud", "cloudloom 1 graph soft_sky : canvas {" + body + "}");
    return new Compiler(new StandardLibrary(), new AssetFiles())
        .compile(source, Path.of("."), Overrides.NONE);
  }

  @Test
  void theTextIsDeterministicAndHasTheGraphsNames() {
    String body =
        "puff_cover = fbm(at: rotate(uv, angle: time)) output color = puff_cover * puff_cover";
    JavaName name = new JavaName("my.game", "");
    byte[] file = JavaTarget.files(graph(body), Flavour.VECTOR, name).get("SoftSkyKernel.java");
    assertThat(file)
        .isEqualTo(JavaTarget.files(graph(body), Flavour.VECTOR, name).firstEntry().getValue())
        .asString(UTF_8)
        .contains("package my.game;", "FloatVector puffCover =")
        .doesNotContain("dev.cloudloom");
  }

  @Test
  void aClassTakesAnyNameThatItsCodeDoesNotUse() {
    Program program = graph("/// A Sky. \n param a: float = 1 output color = sqrt(a) * uv.x");
    assertThat(JavaTarget.files(program, Flavour.PLAIN, new JavaName("", "Sky")).get("Sky.java"))
        .asString(UTF_8)
        .contains("public final class Sky ", "public Sky setA(");
    for (String used : List.of("Math", "Tile", "Texture", "Objects", "Override")) {
      assertThatThrownBy(() -> JavaTarget.files(program, Flavour.PLAIN, new JavaName("", used)))
          .hasMessageContaining("uses the name `" + used + "` itself");
    }
    for (String illegal : List.of("my.Sky", "../Sky", "2D", "int", "record")) {
      assertThatThrownBy(() -> new JavaName("", illegal))
          .hasMessageContaining("is not a Java class name");
    }
  }

  @Test
  void workRunsNoMoreOftenThanItChanges() {
    Plan plan =
        JavaTarget.plan(
            graph(
                "beat = sin(time) across = sqrt(uv.x) down = sqrt(uv.y) all = across * down output color = all + beat"));
    assertThat(spaceOf("beat", plan.frame())).isEqualTo(Space.UNIFORM);
    assertThat(spaceOf("across", plan.tile())).isEqualTo(Space.COLUMNS);
    assertThat(spaceOf("down", plan.tile())).isEqualTo(Space.ROWS);
    assertThat(spaceOf("all", plan.tile())).isEqualTo(Space.TILE);
  }

  @Test
  void onlyABakeOfOneChannelIsReadAsBytes() {
    String text =
        JavaTarget.generate(
                graph(
                    """
                    param given: texture2d = texture(#fff)
                    grey = bake(uv.x, at: uv + uv.yx, size: 4, low: 0, high: 1)
                    pair = bake(uv.yx, at: uv - uv.yx, size: 4, low: 0, high: 1)
                    output color = vec4(grey, pair, sample(given, uv * uv.yx).r)
                    """),
                Flavour.PLAIN)
            .text();
    assertThat(text).containsOnlyOnce("new RedChannel()").contains("greyRed.at(");
  }

  private static Space spaceOf(String name, List<Action> actions) {
    for (Action action : actions) {
      if (action instanceof Action.Stage stage
          && stage.values().stream().anyMatch(value -> name.equals(value.name()))) {
        return stage.space();
      }
    }
    throw new AssertionError("no stage computes " + name);
  }

  @Test
  void onlyAMagnifiedFunctionIsComputedInDoubles() {
    String curves =
        """
        param height: float = 2  param arms: float = 5  param edge: float = 0.01 in 0.001..1
        wave = sin(uv.x * uv.y * 40) * height + smoothstep(0, edge, cos(uv.x + uv.y))
        output color = wave + sin(atan2(uv.y, uv.x) * arms) + value_noise(uv + exp(-uv.x * uv.y))
        """;
    assertThat(shader(curves)).doesNotContain("Sines.of(", "Math.exp(", "Math.atan2(");
    assertThat(shader(curves.replace("= wave +", "= fract(wave) +"))).contains("Sines.of(");
    assertThat(shader("output color = fract(sin(pixel.x + pixel.y) * 753.5)"))
        .contains("Sines.of(");
  }

  @Test
  void aClockThatCostsEachPixelIsLeftOutOfEarlyFrames() {
    assertThat(shader("output color = fbm(at: uv * time)")).contains("hasFloatTime");
    assertThat(shader("output color = fbm(at: uv + time)")).doesNotContain("hasFloatTime");
  }

  private static String shader(String body) {
    String text = JavaTarget.generate(graph(body), Flavour.VECTOR).text();
    return text.substring(text.indexOf("class Shader"), text.indexOf("class TileThreads"));
  }

  @Test
  void aLongChainReusesItsScratch() {
    Plan plan = JavaTarget.plan(graph(chain(500, "sin(@ + uv.y)")));
    assertThat(plan.tile()).hasSizeGreaterThan(500);
    assertThat(plan.scratch().floatSlots()).isLessThan(12);
  }

  @Test
  void stagesThatDoTheSameShareAMethod() {
    assertThat(methods(chain(200, "sin(@ + uv.y)")))
        .isLessThan(methods(chain(5, "sin(@ + uv.y)")) + 5);
    assertThat(methods("output color = fbm(at: uv + uv.yx * sin(time), octaves: 8)"))
        .isLessThan(2 * methods("output color = fbm(at: uv + uv.yx * sin(time), octaves: 2)"));
  }

  private static long methods(String body) {
    String text = JavaTarget.generate(graph(body), Flavour.VECTOR).text();
    return text.lines().filter(line -> line.matches(" *private void (compute|find).*")).count();
  }

  @Test
  void aGraphThatNoClassCanHoldIsRefused() {
    Program program =
        graph(chain(4100, "(repeat i in 3 carry (v = @) { next v = v * v until v > 2 }).v"));
    assertThatThrownBy(() -> JavaTarget.generate(program, Flavour.PLAIN))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("too large for one Java class");
  }

  private static String chain(int length, String link) {
    return IntStream.range(0, length)
        .mapToObj(i -> "n" + (i + 1) + " = " + link.replace("@", "n" + i))
        .collect(Collectors.joining("\n", "n0 = uv.x * uv.y\n", "\noutput color = n" + length));
  }
}
