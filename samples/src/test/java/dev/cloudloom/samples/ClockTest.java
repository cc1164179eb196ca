package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.ClockReading;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.samples.engines.ClockHost;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clocked form of graphs, on the reference interpreter. Engines' tests cover their hosts. */
class ClockTest {
  private static final int WIDTH = 24;
  private static final int HEIGHT = 4;
  private static final double WEEK = 604_800;
  private static final double TOLERANCE = 2 / 255.0;

  private static final String GRAPH =
      """
      cloudloom 1
      node heavy(at: vec2, pace: float) -> float {
        return value_noise(at + time * pace) * 0.5 + gradient_noise(at.yx - time * pace) * 0.5
      }
      node in_simplex(at: vec2) -> vec2 {
        cell = floor(at + (at.x + at.y) * 0.36602542)
        return at - cell + (cell.x + cell.y) * 0.21132487
      }
      node sine_noise(at: vec2 = uv) -> float {
        return mix(sine_hash(floor(at)), sine_hash(floor(at) + vec2(1, 0)), fract(at.x))
      }
      node sine_simplex(at: vec2) -> float {
        cell = floor(at + (at.x + at.y) * 0.36602542)
        within = at - cell + (cell.x + cell.y) * 0.21132487
        return sine_hash(cell) * (1 - dot(within, within))
      }
      node fraction_hash(cell: vec2) -> float {
        spread = fract(cell * 0.1031)
        mixed = spread + dot(spread, spread.yx + 33.33)
        return fract((mixed.x + mixed.y) * mixed.x)
      }
      graph g : canvas {
        param speed: float = 0.75
        param size: float = 0.3
        param fps: float = 8
        param tiles: texture2d = texture("tiles.png", wrap: repeat)
        instance param own: float = 0.7
        blown = (pixel - vec2(time * 60, 0)) * 0.013
        crept = (pixel - vec2(time * speed / 3, 0)) * 0.375
        output color =
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "value_noise(blown)",
        "gradient_noise(blown, period: vec2(5))",
        "simplex_noise(blown)",
        "worley_noise(rotate(blown))",
        "fbm(gradient_noise(scale: own), blown * 5, octaves: int(fps) - 3, lacunarity: 2.1)",
        "carve_billows(9, vec3(blown, 0), size: 0.5, amount: 1, octaves: 3).crease",
        "simplex_noise_3d(mix(vec3(blown, 1), vec3(blown.yx, 0), own))",
        "sine_wave(blown.x * 3) * 0.5 + sin(blown.x * 9) * 0.25 + 0.25",
        "abs(fract(blown.x * own * 5) - 0.5) + abs(blown.x % size - size / 2)",
        "sample(tiles, blown)"
      })
  void aWeekOnEachFrameStillMovesOnePixel(String pattern) {
    Program program = graph(pattern);
    Clock clock = ClockHost.clock(program);
    Settings settings = program.defaults();
    assertThat(gap(draw(program, 3.3), draw(clock, settings, seek(clock, 3.3))))
        .isLessThan(TOLERANCE);

    double later = WEEK + 1 / 60.0;
    float[] next = draw(clock, settings, seek(clock, later));
    assertThat(shiftedGap(draw(clock, settings, seek(clock, WEEK)), next)).isLessThan(TOLERANCE);
    assertThat(shiftedGap(draw(program, WEEK), draw(program, later))).isGreaterThan(TOLERANCE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gradient_noise(scroll(uv, angle: speed * 90, speed: speed))",
        "gradient_noise((uv + time) * vec2(1, 0.5) + time * speed)",
        "sine_wave(uv.x + (time + 0.001 * uv.y) * speed)",
        "sine_wave(uv.x + time * own * speed)",
        "sine_wave(uv.x + time * (uv.y * speed))",
        "sine_wave(uv.x + stepped_time(fps) * speed)",
        "oscillate(period: speed)",
        "sine_noise(uv * 9 + time * speed)",
        "heavy(uv, speed) - heavy(uv * 2, speed * 3) + 0.5",
        "value_noise_3d(wind(point, vec2(speed), height: uv.y, shear: 0.0001))"
      })
  void aNewSpeedMovesNothingAtOnce(String pattern) {
    Program program = graph(pattern);
    Clock clock = ClockHost.clock(program);
    Settings faster = set(program, "speed", 1.31);
    double[] moved = seek(clock, 37);
    float[] before = draw(clock, program.defaults(), moved);
    assertThat(gap(draw(program, 37), before)).isLessThan(TOLERANCE);
    assertThat(gap(before, draw(clock, faster, moved))).isLessThan(TOLERANCE);
    assertThat(gap(before, draw(program.withDefaults(faster), 37))).isGreaterThan(0.05);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(time * speed - size * floor(time * speed / size)) / size",
        "fract(floor((uv.x + time) / size) * 0.37) + (uv.x + time) % size",
        "floor((uv.x + time) * size * 9) / (size * 9) - time"
      })
  void theSizeOfAStepIsNeverPartOfARate(String pattern) {
    Program program = graph(pattern);
    Clock clock = ClockHost.clock(program);
    Settings larger = set(program, "size", 0.43);
    assertThat(clock.choices().scales()).extracting(Parameter::name).containsExactly("size");
    assertThat(gap(draw(program.withDefaults(larger), 37), draw(clock, larger, seek(clock, 37))))
        .isLessThan(TOLERANCE);
  }

  /** A float's whole numbers are four apart at 36 million, so cells would come in fours. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "value_noise(@, scale: 1)",
        "white_noise(@, scale: 1)",
        "white_noise(@ - fract(@), scale: 1)",
        "gradient_noise(@, scale: 1)",
        "worley_noise(@, scale: 1)",
        "value_noise_3d(vec3(@, 0), scale: 1)",
        "fbm(value_noise(scale: 1), @, octaves: int(fps) - 7)"
      })
  void cellsStayApartBeyondAFloatsWholeNumbers(String noise) {
    Program program = graph(noise.replace("@", "vec2(pixel.x - 0.25 - time * 60, 0.3)"));
    Clock clock = ClockHost.clock(program);
    float[] late = draw(clock, program.defaults(), seek(clock, WEEK));
    assertThat(IntStream.range(0, WIDTH).mapToObj(x -> late[4 * x])).doesNotHaveDuplicates();
  }

  /** Without the skew, the far part would round each point to a 64th of a cell. */
  @Test
  void aPointInASimplexKeepsItsPrecision() {
    Clock clock = ClockHost.clock(graph("in_simplex(blown).x * 0.5 + 0.5"));
    float[] late = draw(clock, clock.program().defaults(), seek(clock, WEEK));
    assertThat(IntStream.range(1, WIDTH).mapToObj(x -> 2 * (late[4 * x] - late[4 * x - 4])))
        .filteredOn(step -> Math.abs(step) < 0.1)
        .hasSizeGreaterThan(WIDTH / 2)
        .allMatch(step -> Math.abs(step - 0.013) < 0.001);
  }

  /**
   * In four seconds a motion of ten bits has had a new far part, and {@code crept} is a pixel on.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "sine_noise(crept)",
        "sine_simplex(crept)",
        "fraction_hash(floor(crept))",
        "sine_hash(crept - fract(crept))",
        "sine_hash(crept - crept % 2)",
        "sine_hash(trunc(crept - 9)) * fract(crept.x)",
        "sine_hash(vec2(ivec2(floor(crept)))) * (crept - vec2(ivec2(floor(crept)))).x",
        "fbm(sine_noise(), crept, octaves: int(fps) - 5)",
        "sine_noise(crept) * 0.5 + value_noise(crept, scale: 1) * 0.5"
      })
  void aFloatHashKeepsItsPatternAsItMoves(String pattern) {
    Program program = graph(pattern);
    Clock clock = ClockHost.clock(program);
    assertThat(gap(draw(program, 1100), seekAndDraw(clock, 1100))).isLessThan(TOLERANCE);
    for (double time : new double[] {1100, WEEK}) {
      assertThat(shiftedGap(seekAndDraw(clock, time), seekAndDraw(clock, time + 4)))
          .isLessThan(TOLERANCE);
    }
  }

  @Test
  void onlyTheLatticesOfAFloatHashRestart() {
    String others = "time % 86400 / 86400, sin(time) * 0.5 + 0.5, value_noise(blown)";
    Program hashed = graph("vec4(sine_noise(uv * 9 + time), " + others + ")");
    float[] late = seekAndDraw(ClockHost.clock(hashed), WEEK + 50_000);
    float[] restarted = draw(hashed, WEEK + 50_000 - 19 * 32_768);
    float[] lasting = seekAndDraw(ClockHost.clock(graph("vec4(0, " + others + ")")), WEEK + 50_000);
    for (int i = 0; i < late.length; i++) {
      assertThat((double) late[i])
          .isCloseTo((i % 4 == 0 ? restarted : lasting)[i], within(TOLERANCE));
    }
  }

  @Test
  void stripesThatAWaveBendsAreNoHashAndNeverRestart() {
    Clock clock = ClockHost.clock(graph("fract(uv.y * 3 + sin(floor(crept).x) * 0.3)"));
    assertThat(gap(seekAndDraw(clock, 32_767.999), seekAndDraw(clock, 32_768.001)))
        .isLessThan(TOLERANCE);
  }

  /** The cells move by {@code time * 2}, and their centres are put back by {@code time / 3}. */
  @Test
  void aMotionThatIsComparedWithAHashedCellRestartsWithIt() {
    String cell = "floor(uv * 6 + time * 2)";
    Program dots =
        graph("sine_hash(@) * distance(uv, (@ + 0.5) / 6 - time / 3)".replace("@", cell));
    assertThat(gap(seekAndDraw(ClockHost.clock(dots), 32_768 + 100), draw(dots, 100)))
        .isLessThan(TOLERANCE);
  }

  @Test
  void aStillGraphIsLeftAlone() {
    Program still = graph("value_noise(uv * speed)");
    assertThat(ClockHost.clock(still).program().parameters()).isEqualTo(still.parameters());
    assertThat(ClockHost.clock(still).motions()).isEmpty();
  }

  @Test
  void seedsAndWhatHasNoValuesBetweenDoNotBlend() {
    Program program = TestGraphs.sample("pixel_clouds");
    assertThat(program.parameters())
        .filteredOn(ClockHost.clock(program)::canBlend)
        .extracting(Parameter::name)
        .contains("shade_offset", "avg_radius", "stretch", "puffs")
        .doesNotContain("seed", "palette", "fit");
    Program noise = graph("value_noise(uv * size, seed: own)");
    assertThat(noise.parameters())
        .filteredOn(ClockHost.clock(noise)::canBlend)
        .extracting(Parameter::name)
        .contains("size")
        .doesNotContain("own");
  }

  private static Program graph(String color) {
    return TestGraphs.compile(new Source("g.cloud", GRAPH + color + " }"));
  }

  private static Settings set(Program program, String name, double value) {
    Parameter parameter =
        program.parameters().stream().filter(p -> p.name().equals(name)).findFirst().orElseThrow();
    return program.defaults().with(parameter, Literal.of(Type.FLOAT, value));
  }

  private static double[] seek(Clock clock, double time) {
    return ClockHost.seek(clock, clock.program().defaults(), time);
  }

  private static float[] seekAndDraw(Clock clock, double time) {
    Settings settings = clock.program().defaults();
    return draw(
        clock.program().withDefaults(settings.with(ClockReading.at(clock, settings, time))), 0);
  }

  private static float[] draw(Clock clock, Settings settings, double[] moved) {
    return draw(clock.program().withDefaults(ClockHost.split(clock, settings, moved)), 0);
  }

  private static float[] draw(Program program, double time) {
    Frame frame = Frame.of(program).withSize(WIDTH, HEIGHT).withTime((float) time);
    return Interpreter.render(program, frame, 1);
  }

  private static double gap(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> Math.abs(a[i] - b[i])).max().orElseThrow();
  }

  /** Between a picture and one that should be a pixel further right. */
  private static double shiftedGap(float[] a, float[] b) {
    return IntStream.range(0, a.length)
        .filter(i -> i / 4 % WIDTH > 0)
        .mapToDouble(i -> Math.abs(a[i - 4] - b[i]))
        .max()
        .orElseThrow();
  }
}
