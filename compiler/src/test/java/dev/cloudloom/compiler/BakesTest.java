package dev.cloudloom.compiler;

import static dev.cloudloom.compiler.Clouds.canvas;
import static dev.cloudloom.compiler.Clouds.compile;
import static dev.cloudloom.compiler.Clouds.errors;
import static dev.cloudloom.compiler.Clouds.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.grammar.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BakesTest {
  private static final String NOISE =
      """
      node churn(seed: float = 0, at: vec2 = uv) -> float {
        return repeat i in 5 carry (x = seed) {
          next x = fract(sin(x * 3.1 + at.x * 7) * 9 + exp(at.y))
          until x > 0.8
        }
      }
      node baked_churn(seed: float) -> float { return bake(churn(seed), size: 4) }
      node baked_field(source: field(uv) float) -> float { return bake(source, size: 4) }
      """;

  private static Program program(String body, String... assignments) {
    return compile(NOISE + canvas(body), assignments);
  }

  private static Texture baked(String body, String... assignments) {
    Program program = TextureBaker.IN_MEMORY.bake(program(body, assignments));
    return program.defaults().texture(program.parameters().getLast());
  }

  @Test
  void eachPixelIsTheReferencesValueAtItsCentre() {
    Texture texture = baked("output color = bake(churn(), size: ivec2(300, 231))");
    Program direct = program("output color = churn()");
    float[] rgba = Interpreter.render(direct, Frame.of(direct).withSize(300, 231), 1);
    byte[] expected = new byte[300 * 231];
    for (int i = 0; i < expected.length; i++) {
      expected[i] = (byte) Math.round(rgba[4 * i] * 255);
    }
    assertThat(texture.bytes(0, 1)).isEqualTo(expected);
  }

  @Test
  void aVolumeHasASliceForEachZ() {
    Texture texture =
        baked("output color = bake_3d(point, size: ivec3(2, 3, 5), tile: 2, high: 2)");
    assertThat(texture).hasToString("texture 2x3x5");
    assertThat(texture.argb(0)).isEqualTo(0xff402b1a);
    assertThat(texture.argb((3 * 3 + 1) * 2 + 1)).isEqualTo(0xffbf80b3);
  }

  @ParameterizedTest
  @CsvSource({"uv.x, 1", "uv, 2", "'vec3(uv, 1)', 4", "'vec4(uv, 0, 0.5)', 4"})
  void onlyTheComponentsThatThereAreGetStored(String source, int channels) {
    Texture texture = baked("output color = length(bake(" + source + ", size: 4))");
    assertThat(texture.bytes(0, 1)).hasSize(16 * channels);
  }

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void samplingRepeatsTheTileAndRestoresTheRange(boolean exact) {
    String bake =
        "bake_3d(dot(point, vec3(1, -2, 3)), at, 32, tile: 4, low: -8, high: 16, exact: "
            + exact
            + ")";
    for (String at : new String[] {"vec3(1, 3, 2.2)", "vec3(-3, 7, 42.2)"}) {
      assertThat(number("", "at = " + at, bake)).isCloseTo(1.6f, within(0.05f));
    }
  }

  @Test
  void theExactFilterIsTheOrdinaryOneAcrossTheSeamToo() {
    String bake = "bake(churn(), vec2(-0.01, 3.98), ivec2(5, 3), exact: %s)";
    assertThat(number(NOISE, "", bake.formatted(true)))
        .isCloseTo(number(NOISE, "", bake.formatted(false)), within(1e-5f));
  }

  @Test
  void overlapHidesTheSeamsOfWhatDoesNotTile() {
    String jump =
        "bake_3d(ramp, vec3(0.98), 32, overlap: %1$s) - bake_3d(ramp, vec3(0.02), 32, overlap: %1$s)";
    String ramp = "ramp = dot(point, vec3(0.1)) + 0.4";
    assertThat(number("", ramp, jump.formatted(0))).isCloseTo(0.288f, within(0.005f));
    assertThat(number("", ramp, jump.formatted(0.5))).isCloseTo(-0.012f, within(0.005f));
  }

  @Test
  void theTextureIsNamedAfterItsBindingAndDroppedIfUnread() {
    Program program = program("spare = bake(uv.y)  shape = bake(uv.x) output color = shape");
    assertThat(program.earlierPasses())
        .extracting(pass -> pass.image().parameter().name())
        .containsExactly("shape");
  }

  @Test
  void anEditElsewhereKeepsTheVeryTextureAndAnEditUpstreamDoesNot() {
    String body = "option seed: float = 1  a = churn(seed)  output color = bake(a, size: 4)";
    Texture first = baked(body);
    assertThat(baked("b = churn(1)  output color = 2 * bake(b, uv + time, size: 4)"))
        .isSameAs(first);
    assertThat(baked(body, "seed=2").argb()).isNotEqualTo(first.argb());
    assertThat(baked(body.replace("churn(seed)", "churn(seed, uv.yx)")).argb())
        .isNotEqualTo(first.argb());
  }

  @Test
  void aBakeMayReadAnotherAndATextureThatIsNoParameter() {
    assertThat(number("", "", "bake(bake(grain() * 2, size: 2) + 0.2, size: 2)"))
        .isCloseTo(0.6f, within(1e-6f));
    assertThat(baked("output color = bake(sample(texture(#f00)).r, size: 2)"))
        .isNotEqualTo(baked("output color = bake(sample(texture(#800)).r, size: 2)"));
  }

  @Test
  void aBakeIsAPassWhoseImageALaterPassReads() {
    Program program =
        program("a = bake(uv.x, size: 2)  b = bake(1 - a, size: 4)  output color = b");
    assertThat(program.parameters()).isEmpty();
    assertThat(program.passes())
        .extracting(pass -> Walk.uniforms(pass.roots()).stream().map(Parameter::name).toList())
        .containsExactly(List.of(), List.of("a"), List.of("b"));
    Program baked = TextureBaker.IN_MEMORY.bake(program);
    assertThat(baked.earlierPasses()).isEmpty();
    assertThat(baked.parameters()).extracting(Parameter::name).containsExactly("b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          uv.x                         | BYTE  | 0.625
          fract(uv.x * 3)              | BYTE  | 0.875
          uv.x * -8                    | HALF  | -5
          uv.x * 1e6 + 1               | FLOAT | 625001
          length(uv.xx * vec2(3, 4))   | FLOAT | 3.125
          uv.x * 8, low: 0, high: 10   | BYTE  | 5
          """)
  void aBakeTakesTheSmallestFormatThatIsProvedToHoldIt(
      String arguments, ImageFormat format, float expected) {
    String body = "output color = bake(%s, at: vec2(0.625), size: 4)".formatted(arguments);
    Program program =
        Clouds.COMPILER.compile(
            new Source("g.cloud", "cloudloom 2 " + canvas(body)), Path.of(""), Overrides.NONE);
    assertThat(program.passes().getFirst().image().format()).isEqualTo(format);
    assertThat(Clouds.pixel(program)[0])
        .isCloseTo(expected, within(format == ImageFormat.BYTE ? expected / 200 : 0));
  }

  @Test
  void anInterruptStopsABakeAndLeavesNothingBehind() {
    Program program = program("output color = bake(churn(7), size: 300)");
    Thread caller = Thread.currentThread();
    List<byte[]> stored = new ArrayList<>();
    AtomicBoolean interrupts = new AtomicBoolean(true);
    var baker =
        new TextureBaker(
            (_, bake) -> {
              if (interrupts.getAndSet(false)) {
                caller.interrupt();
              }
              stored.add(bake.get());
              return stored.getLast();
            });
    assertThatThrownBy(() -> baker.bake(program)).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(stored).isEmpty();

    Program baked = baker.bake(program);
    assertThat(stored)
        .containsExactly(baked.defaults().texture(baked.parameters().getLast()).bytes(0, 1));
  }

  @Test
  void aNodeMayBakeWhatIsConstantAtItsCall() {
    byte[] expected = baked("output color = bake(churn(3), size: 4)").bytes(0, 1);
    assertThat(baked("output color = baked_churn(3)").bytes(0, 1)).isEqualTo(expected);
    assertThat(
            baked("output color = baked_field(churn(sample(texture(#fff), vec2(0)).r * 3))")
                .bytes(0, 1))
        .isEqualTo(expected);
  }

  @Test
  void aParameterThatOnlyAnotherOutputReadsIsNoObstacle() {
    String pair = "node pair(k: float) -> (a: float, b: float) { output a = uv.x  output b = k }";
    assertThat(number(pair, "param k: float = 1", "bake(pair(k).a)"))
        .isCloseTo(0.5f, within(0.01f));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          bake(churn(seed))                    | freeze the parameter `seed`; use it after the bake or in its `at`, or change `param` to `option`
          bake(uv.x * time)                    | freeze `time`; use it after the bake or in its `at`
          bake(seed * pixel.x * time)          | freeze the parameter `seed`, `pixel` and `time`; use them
          bake(uv.x, high: seed)               | the parameter `seed`
          bake(sample(image).r)                | the parameter `image`
          bake(sample(sprite).r)               | freeze `sprite`
          baked_churn(seed * 2)                | the parameter `seed`
          baked_field(uv.x + seed * 2)         | the parameter `seed`
          baked_field(uv.x + time)             | freeze `time`
          bake(point.x)                        | freeze `point`
          bake_3d(uv.x)                        | freeze `uv`
          bake(hold(uv).x)                     | freeze `uv`
          third(bake(uv.x * index))            | freeze `index`
          repeat i in 2 carry (x = 0.0) { next x = bake(uv.x * i) } | freeze `i`
          bake(ddx(uv.x))                      | cannot take a derivative
          bake(uv.x, size: int(seed))          | a bake's `size` must be a finite constant
          bake(uv.x, size: 4096)               | `size` of `bake` must be in 1..2048, not 4096
          bake_3d(point, size: 200)            | would take 31 MiB, and the most allowed is 16
          bake_3d(repeat i in 99999 carry (x = point.x) { next x = sin(x) }, size: 128) | 100 billion in all
          """)
  void whatCannotBeBakedIsNamed(String expression, String message) {
    String parameters = "param seed: float = 1  param image: texture2d = texture(#fff)\n";
    assertThat(errors(NOISE + canvas(parameters + "output color = " + expression)))
        .singleElement()
        .asString()
        .contains(message);
  }
}
