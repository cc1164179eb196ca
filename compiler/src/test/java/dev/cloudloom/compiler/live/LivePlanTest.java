package dev.cloudloom.compiler.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.cloudloom.compiler.Clouds;
import dev.cloudloom.compiler.clock.AddClock;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.ir.IrText;
import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LivePlanTest {
  private static final String MARCH =
      """
      node march(x: float) -> float {
        return repeat i in 40 carry (a = 0.0) { next a = a + sin(x + i + time * 2) until a > 3 }
      }
      node cached(x: float, frames: int) -> float { return cache(march(x), frames: frames) }
      """;

  private static Program graph(String kind, String body) {
    return Clouds.compile(MARCH + Clouds.graph(kind, body));
  }

  private static LivePlan plan(Program program) {
    return LivePlan.of(program, LivePlan.Cameras.SEPARATE).orElseThrow();
  }

  @Test
  void theExactPictureIgnoresACache() {
    Program plain = graph("sky", "output color = march(direction.x)");
    Program cached = graph("sky", "output color = cached(direction.x, 8)");
    Frame frame = Frame.of(plain).withSize(9, 5).withTime(2);
    assertThat(Interpreter.render(cached, frame, 1)).isEqualTo(Interpreter.render(plain, frame, 1));
    assertThat(LivePlan.of(plain, LivePlan.Cameras.SEPARATE)).isEmpty();
  }

  @Test
  void theMarchMovesFromTheDisplayToAPassThatWatchesWhatItReads() {
    LivePlan plan =
        plan(
            graph(
                "sky",
                "param inside: float = 1 in 0..50  param outside: float = 1  param steps: int = 2\n"
                    + "output color = cached(direction.x * inside + sun_direction.y + steps, 8) * outside"));
    CachePlan cache = plan.caches().getFirst();
    assertThat(Walk.hasLoops(plan.display().roots())).isFalse();
    assertThat(Walk.hasLoops(cache.pass().roots())).isTrue();
    assertThat(cache.frames()).isEqualTo(8);
    assertThat(cache.watched())
        .map(each -> each.uniform().name() + " " + each.tolerance())
        .containsExactly(
            "cache_origin 150.0", "inside 2.0", "steps 0.0", "cache_sun_direction 0.03");
  }

  @Test
  void keysThatTurnTheHourQuicklyShortenThePeriod() {
    String body =
        "param hour: float = 0 cycle 0..24  output color = cached(direction.x + hour, 8)\n";
    CachePlan still = plan(graph("sky", body)).caches().getFirst();
    CachePlan keyed =
        plan(graph("sky", body + "keys hour along time { at 0 = 6  at 60 = 12 }"))
            .caches()
            .getFirst();
    assertThat(still.cycles()).containsExactly(0, 0, 0, 0, 24);
    assertThat(still.period()).isEqualTo(12);
    // The sun takes this long to turn 1.7 degrees, at 1.5 degrees a second.
    assertThat(keyed.period()).isBetween(1.1, 1.2);
  }

  @Test
  void pixelsWithTheSceneInsideTheCloudOrOfAnotherCameraStayExact() {
    Program blind = graph("surface", "output color = cache(march(direction.x))");
    Program cut =
        graph("surface", "output color = cache(march(direction.x + scene_distance), reach: 500)");
    assertThat(Walk.hasLoops(plan(blind).display().roots())).isFalse();
    assertThat(IrText.of(plan(cut).display().roots()))
        .contains("greater_equal(scene_distance", "call march");
    assertThat(LivePlan.of(blind, LivePlan.Cameras.SHARED))
        .hasValueSatisfying(shared -> assertThat(Walk.hasLoops(shared.display().roots())).isTrue());
  }

  @Test
  void anInnerCacheAndOneThatNoPixelChangesNeedNoPass() {
    assertThat(
            plan(graph("sky", "output color = cache(cached(direction.x, 4) + 1) + cached(time, 4)"))
                .caches())
        .hasSize(1);
  }

  @Test
  void aCachedDistanceComesFromTheKeyframesAndIsExactWithoutThem() {
    String body = "far = march(direction.x)  held = cache(far * 2, far)  output color = %s";
    Program read = graph("sky", body.formatted("cached_distance(far, held)"));
    Program marched = graph("sky", body.formatted("far"));
    Frame frame = Frame.of(read).withSize(9, 5);
    assertThat(Interpreter.render(read, frame, 1)).isEqualTo(Interpreter.render(marched, frame, 1));
    assertThat(Walk.hasLoops(plan(read).display().roots())).isFalse();
    assertThat(IrText.of(plan(read).display().roots())).contains("$cache_newer");
  }

  @Test
  void oneClockMovesEveryProgram() {
    Program exact =
        graph("sky", "output color = cached(direction.x, 8) + sin(direction.y + time * 3)");
    LivePlan.Clocked clocked =
        plan(exact).clocked(exact, each -> Clock.of(each, AddClock.Time.REMOVED));
    assertThat(clocked.clock().motions()).hasSize(2);
    for (Program program :
        List.of(
            clocked.clock().program(),
            clocked.plan().display(),
            clocked.plan().caches().getFirst().pass())) {
      Validator.check(program.roots());
      assertThat(IrText.of(program.roots()))
          .contains("$motion0")
          .doesNotContainPattern("[( ]time[,)]");
      assertThat(program.parameters()).containsAll(Walk.uniforms(program.roots()));
    }
  }

  @Test
  void aKeyedSpeedLeavesABuffersPlaceOutsideItsFunctions() {
    String members =
        """
        param speed: float = 1
        keys speed along time { at 0 = 0  at 4 = 8 }
        output color = buffer(vec4(waves(uv.x, speed, time)))
        """;
    String waves =
        """
        node waves(at: float, speed: float, now: float) -> float {
          return repeat i in 3 carry (sum = 0.0) { next sum = sum + sin(i * (at + speed * now)) }
        }
        """;
    Program program = Clouds.compile(Clouds.graph("canvas", members) + waves);
    LivePlan plan = LivePlan.of(program, LivePlan.Cameras.SEPARATE).orElseThrow();
    assertThatNoException()
        .isThrownBy(() -> Validator.check(plan.caches().getFirst().pass().roots()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
sky     | repeat i in 3 carry (a = 0.0) { next a = cache(a + direction.x) } | cannot be inside a loop
canvas  | buffer(vec4(pixel.x))                            | cannot read `pixel`
canvas  | buffer(vec4(uv.x)) + cache(world.x)              | cannot have a `cache`
canvas  | (repeat i in 2 carry (a = vec4(0)) { next a = buffer(a + uv.x) }).a | cannot change within a loop
sky     | cache(ddx(direction.x))                          | cannot take a derivative
sky     | cache(direction.x, domain: 2)                    | a sky has no plane of its own
canvas  | cache(world.x, domain: 1)                        | a canvas has no dome domain
canvas  | cache(uv.x)                                      | in the plane domain cannot read `uv`
surface | cache(position.x)                                | in the screen domain cannot read `position`
sky     | cache(direction.x, detail: k)                    | `detail` must be a constant
sky     | cache(direction.x, velocity: direction)          | `velocity` must be the same for every pixel
""")
  void refusesWhatNoPassCouldDraw(String kind, String expression, String message) {
    assertThat(
            Clouds.errors(Clouds.graph(kind, "param k: float = 1\noutput color = " + expression)))
        .singleElement()
        .asString()
        .startsWith("3:")
        .contains(message);
  }
}
