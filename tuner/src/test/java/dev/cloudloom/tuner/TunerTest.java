package dev.cloudloom.tuner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.nodes.StandardLibrary;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.lanes.LaneRenderer;
import dev.cloudloom.render.live.PortableLiveRenderer;
import dev.cloudloom.render.score.CameraMotion;
import dev.cloudloom.render.score.LiveScore;
import dev.cloudloom.render.score.LiveWork;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TunerTest {
  private static final Compiler COMPILER = new Compiler(new StandardLibrary(), new AssetFiles());
  private static final Path HERE = Path.of("");

  /** A march as an imported shader has it: one loop, with its light and its transmittance. */
  private static final String MARCH =
      """
      cloudloom 2

      graph g : sky {
        param gust: vec2 = vec2(14, -6)

        // The layer is 1,500 m up.
        march = repeat i in 64 carry (light = vec3(0), clear = 1.0) {
          p = camera + direction * ((1468 + i) / max(direction.y, 0.1)) + vec3(gust.x, 0, gust.y) * time
          q = p * 0.002
          d = max(sin(q.x + sin(q.z * 1.7)) * sin(q.z * 0.8 + cos(q.x * 0.6)), 0) * 0.03
          next light = light + clear * d * exp(-d)
          next clear = clear * exp(-d)
        }
        disc = step(0.999, dot(direction, sun_direction))
        output color = (vec3(0.1, 0.2, 0.6) + disc) * march.clear + march.light

        preview {
          size = vec2(64, 40)
          look_at = vec3(0, 30, -10)
        }

        layout {
          march 100 200
          disc 100 700
        }
      }
      """;

  private static Program compile(String text) {
    return COMPILER.compile(new Source("g.cloud", text), HERE, Overrides.NONE);
  }

  private static Tuned tune(String text, double speedup) {
    return new Tuner(COMPILER, LaneRenderer::new, Duration.ofHours(1))
        .tune(new Source("g.cloud", text), HERE, speedup, Frame::of);
  }

  @Test
  void aMarchGetsACacheThatIsAsCheapAndAsCloseAsItSays() {
    Tuned tuned = tune(MARCH, 4);
    assertThat(tuned.text())
        .contains(
            "// The layer is 1,500 m up.",
            "vec4(march.light, march.clear)",
            "velocity: -vec3(gust.x, 0, gust.y)",
            "+ disc) * cached.w + cached.xyz",
            "march 100 200",
            "disc 100 700")
        .containsPattern("\n    cached \\d+ \\d+\n");
    assertThat(tuned.speedup()).isGreaterThan(4);
    assertThat(tuned.decibels()).isGreaterThan(32);

    // The benchmark plays every frame, which the tuner does not.
    Program program = compile(tuned.text());
    var frames = CameraMotion.DRIVING.frames(program, Frame.of(program));
    LiveWork work = LiveWork.of(program, frames, 1);
    assertThat(work.exact().operations() / work.live().operations())
        .isCloseTo(tuned.speedup(), withinPercentage(15));
    try (var live = new PortableLiveRenderer(program, Engine.GL, 1);
        Renderer exact = Engine.GL.open(compile(MARCH), 1)) {
      assertThat(LiveScore.of(program, live, exact, frames).db()).isGreaterThan(32);
    }
  }

  @Test
  void aGraphsOwnCacheStaysAndOnlyItsSettingsChange() {
    String own =
        MARCH.replace(
            "(vec3(0.1, 0.2, 0.6) + disc) * march.clear + march.light",
            "cache(march.light + march.clear * 0.2, distance: 1500 / max(direction.y, 0.1), frames: 500)");
    String tuned = tune(own, 4).text();
    assertThat(tuned).doesNotContain("frames: 500");
    assertThat(tuned.replaceAll(", (detail|frames): [\\d.]+", ""))
        .isEqualTo(own.replace(", frames: 500", ""));
  }

  /** With an empty cache of the bounds, the march would seem to cost nothing. */
  @Test
  void aValueThatOnlySteersTheCostlyWorkIsNoPlaceForACache() {
    String graph =
        """
        cloudloom 2
        graph g : sky {
          length_of_ray = 100 + direction.y
          march = repeat i in int(length_of_ray) limit 200 carry (x = 0.0) {
            next x = sin(x + direction.x)
          }
          output color = march.x
        }
        """;
    Program program = compile(graph);
    var text = GraphText.of(COMPILER, new Source("g.cloud", graph), HERE);
    double budget = PlanCost.of(program, Frame.of(program)) / 2;
    assertThat(new PlacementSearch(text, Frame.of(program), budget).places())
        .extracting(CacheCandidate::described)
        .containsExactly("`march`");
  }

  @ParameterizedTest
  @CsvSource({"1, 1500, 14", "0.001, 1.5, 0.014"})
  void heightAndWindAreMeasuredInAnyUnits(double unit, double height, double wind) {
    Program program =
        compile(
            MARCH
                .replace("p = camera +", "p = camera / " + unit + " +")
                .replace("64 carry", "4 carry")
                .replace("1468", "1498")
                .replace("* 0.03", "* 0.4"));
    try (Renderer exact = new LaneRenderer(program)) {
      CloudMotion motion = CloudMotion.measure(exact, Frame.of(program)).orElseThrow();
      assertThat(motion.height()).isCloseTo(height, withinPercentage(10));
      assertThat(motion.x()).isCloseTo(-wind, withinPercentage(10));
      assertThat(motion.z()).isCloseTo(wind * 6 / 14, withinPercentage(20));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sky    | sky_gradient()                                                  | it costs little more than reading a cache would
          canvas | repeat i in 200 carry (x = uv.x) { next x = sin(x * 3 + uv.y) } | cannot read `uv`
          sky    | repeat i in 400 carry (x = direction.x) { next x = sin(x * 9 + time) } | keeps its look
          """)
  void whereNothingWinsItSaysWhy(String kind, String color, String why) {
    String graph =
        "cloudloom 2 graph g : %s {\n output color = %s\n preview { size = vec2(32, 20) } }"
            .formatted(kind, color);
    assertThatThrownBy(() -> tune(graph, 5))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("no cache makes `g` 5 times cheaper")
        .hasMessageContaining(why);
  }

  @Test
  void tooGreatASpeedupIsAnsweredWithOneThatCanBeHad() {
    assertThatThrownBy(() -> tune(MARCH, 1000)).hasMessageMatching(".*; try --speedup \\d{1,2}");
  }
}
