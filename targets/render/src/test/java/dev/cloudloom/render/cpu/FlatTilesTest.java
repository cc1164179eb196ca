package dev.cloudloom.render.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tiles that a kernel fills with one colour must have had that colour. */
final class FlatTilesTest {
  /** Each is negative in a small part of the picture, and leans on other rules. */
  private static final List<String> SHAPES =
      List.of(
          "length(p - vec2(9, -5)) - 7",
          "max(abs(p.x + 3), abs(p.y * gain)) - 11",
          "p.x * p.y + 700",
          "fma(p.x, gain, p.y) + 70",
          "abs(floor(p.x / 7) - round(-p.y / 5)) - 0.5",
          "40 / p.x + 3",
          "p.y / (p.x * p.x + 5) + 1",
          "p.x > 20 && !(p.y <= 4 || p.y >= 9) ? -1 : 1",
          "(p.x < 3 ? p.y > 30 : p.y < -30) ? p.x / 40 : 2",
          "float(p.x > -30) + float(int(p.y < 20)) - 0.5",
          "length(p) - 12 + fract(p.x / 3) * 9",
          """
          (repeat i in turns carry (d = 99.0, at = -40.0) {
            next d = min(d, (repeat j in turns carry (e = 99.0) {
              next e = min(e, length(p - vec2(at, j * 21 - 20)) - 2 - i)
            }).e)
            next at = at + 27
            until at > 0
          }).d""");

  private static final String FLAT = "if (flat)";

  private static String text(Program program) {
    return JavaTarget.generate(program, Flavour.PLAIN).text();
  }

  @Test
  void everyRuleBoundsItsValue() {
    StringBuilder choice = new StringBuilder();
    for (int i = 0; i < SHAPES.size(); i++) {
      choice.append("time == %d ? (%s) : ".formatted(i, SHAPES.get(i)));
    }
    Program program =
        Kernels.canvas(
            """
            param gain: float = -1.5
            param turns: int = 4 in 0..9
            p = pixel - vec2(50.25, 41)
            shape = %s 1
            mask = clamp(-shape, 0, 1)
            output color = vec4(shape < 0 ? uv.x : 0.25, mask * fract(uv.y * 9), mask, 1)
            """
                .formatted(choice));
    assertThat(text(program)).contains(FLAT);
    Frame frame = Frame.of(program).withSize(101, 83);
    Kernels.assertExact(
        program, IntStream.range(0, SHAPES.size()).mapToObj(frame::withTime).toArray(Frame[]::new));
  }

  @Test
  void aPictureThatIsNeverFlatIsNotTested() {
    assertThat(text(Kernels.canvas("output color = fbm(at: uv) > 0.5 ? 1 : 0")))
        .doesNotContain(FLAT);
    assertThat(text(Kernels.canvas("output color = length(uv) < 0.3 ? fbm(at: uv) : uv.y")))
        .doesNotContain(FLAT);
    assertThat(text(Kernels.canvas("output color = simplex_noise_3d(vec3(uv, time))")))
        .doesNotContain(FLAT);
  }
}
