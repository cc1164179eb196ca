package dev.cloudloom.render.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way in which lanes are skipped, shared or packed draws exactly what the reference does. */
final class ControlFlowTest {
  /**
   * A graph, and a piece of the kernel's text which shows that it takes the way it is named for.
   */
  private record Case(String evidence, String body) {}

  private static final String COSTLY =
      """
      node costly(x: float) -> float {
        return (repeat i in 40 carry (y = x) { next y = fract(y * 1.37 + x) + sqrt(abs(y)) }).y
      }
      """;

  static List<Named<Case>> cases() {
    return List.of(
        way(
            "a loop that all lanes share, with values that swap",
            "computeNext",
            """
            param turns: int = 5 in 0..9
            r = repeat i in turns + int(time) limit 12 carry (a = uv.x, b = uv.y, c = uv.x, s = 1.0, t = 2.0) {
              next a = b + c * s  next b = a  next c = c * 1.5  next s = t  next t = s
              until s * i > 8
            }
            output color = vec4(r.a, r.b, r.c, r.s)
            """),
        way(
            "tables of per-frame work",
            "Table[",
            """
            param count: int = 6 in 0..20
            r = repeat i in count carry (d = 9.0) {
              at = random_vector(i, time)
              next d = min(d, distance(uv, at.xy) - (at.z > 0.5 ? 0.1 : at.w * 0.2))
            }
            output color = r.d
            """),
        way(
            "lanes that leave a loop in their own iterations",
            ".retire(",
            """
            c = uv * 3 - vec2(2, 1.5)
            r = repeat i in 60 carry (z = c, turns = 0, odd = false) {
              next z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c
              next turns = turns + 1  next odd = odd != (z.x > 0)
              until dot(z, z) > 4 + time
            }
            output color = vec4(r.z, r.turns, r.odd ? 1 : 0)
            """),
        way(
            "a march that only some lanes need, whose results are read under other choices",
            ".select(",
            """
            r = repeat i in 60 carry (z = uv, turns = 0) {
              next z = fract(z.yx * 1.7 + sqrt(z) + sqrt(z + 1))  next turns = turns + 1
              until z.x > 0.9
            }
            found = uv.x > uv.y && r.turns > 3
            output color = vec4(found ? r.z : uv, found ? 1 : 0, 1)
            """),
        way(
            "floors of what is never negative, up to where an int ends",
            "convert(F2I, 0)).convert(I2F, 0)",
            """
            x = min(abs(pixel.x * 0.25 - pixel.y), 9)
            output color = floor(vec4(x, x * 0.99999994, x * 2e8, x * 1e9))
            """),
        way(
            "stages that differ only in whether a floor's operand can be negative",
            "convert(F2I, 0)).convert(I2F, 0)",
            """
            n = uvec2(pixel)
            first = n.y != 1u ? n.x : 1u
            total = vec4(0.1, 0.3, 0.5, 0.7) + vec4(uvec4(first) % uvec4(251, 241, 13, 7)) * 0.173
              + vec4(n.xyyx % uvec4(251, 241, 13, 7)) * 0.173 + vec4(0.9, -0.4, 0.23, 0.07)
            output color = abs(fract(total) * 2 - 1)
            output discard = pixel.x > 20
            """),
        way(
            "counts that differ, down to none, in nested loops",
            ".keep(",
            """
            outer = repeat i in int(pixel.x + pixel.y * 3) % 7 - 2 limit 4 carry (sum = uv.x) {
              inner = repeat j in int(pixel.y) % 4 + i limit 6 carry (part = sum) { next part = part * 0.7 + j }
              next sum = inner.part + uv.y
            }
            across = repeat k in int(pixel.x) % 5 limit 4 carry (n = 1.0) { next n = n * 1.1 + uv.x }
            output color = vec4(outer.sum, across.n, 0, 1)
            """),
        way(
            "costly branches, packed inside each other",
            ".scatter(",
            """
            scattered = white_noise(pixel, scale: 1)
            inner = scattered > 0.8 ? costly(uv.y * uv.x) : uv.x
            output color = uv.x + uv.y > 0.4 + time * 0.3 ? vec4(inner, costly(scattered), 1, 2) : vec4(costly(uv.x - uv.y))
            """),
        way(
            "a branch on a column or a row, skipped by whole tiles",
            "any(",
            """
            output color = vec4(
              uv.x > 0.6 ? costly(uv.y + uv.x) : 0, uv.y < 0.3 ? costly(uv.y) : uv.x, time > 1 ? costly(uv.x * uv.y) : 3, 1)
            """),
        way(
            "noise along the axes, by bands of rows",
            "Bands.changes(",
            "output color = vec4(value_noise(uv - time, scale: 3), gradient_noise(pixel, scale: 0.7), 0, 1)"),
        way(
            "noise across the axes, by runs of cells",
            "Float.NaN",
            """
            turned = vec2(uv.x + uv.y, uv.x - uv.y) * (1 + time * 3e6)
            output color = vec4(value_noise(turned, scale: 2), gradient_noise_3d(vec3(turned, uv.x * uv.y)), 0, 1)
            """),
        way(
            "a pixelated picture, with branches and loops in its runs",
            "above",
            """
            art = vec2(ivec2(vec2(uv.x + uv.y, uv.x - uv.y) * 6))
            r = repeat i in 9 carry (v = art.x) { next v = v * 0.5 + art.y  until v > 3 }
            output color = vec4(r.v, art.y > 0 ? costly(art.x * art.y) : 1, value_noise(art, scale: 0.3), 1)
            """),
        way(
            "textures and tables, read far out of range too",
            "Tables.at(",
            """
            param sheet: palette = palette([#123, #f00, #0f08], [#fff, #0000, #48c])
            far = (pixel - 9) * vec2(pixel.y, 1)
            steps = [3, 1, 4, 1, 5]
            output color = sample(sheet, uv + uv.yx * 0.3) + texel(sheet, ivec2(far)) * steps[int(far.x)] + blue_noise()
            """));
  }

  private static Named<Case> way(String name, String evidence, String body) {
    return named(name, new Case(evidence, body));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void drawsWhatTheReferenceDraws(Case way) {
    Program program = Kernels.file(COSTLY + "graph test : canvas {\n" + way.body() + "\n}");
    assertThat(JavaTarget.generate(program, Flavour.VECTOR).text()).contains(way.evidence());
    Frame frame = Frame.of(program);
    Kernels.assertExact(
        program,
        frame.withSize(37, 19),
        frame.withSize(1, 1),
        frame.withSize(5, 34).withTime(2.5f));
  }

  @Test
  void aLoopMayCarryMoreThanOneStageCanWrite() {
    int size = 70;
    String start =
        IntStream.range(0, size)
            .mapToObj(i -> "v" + i + " = uv.y + uv.x * " + i)
            .collect(Collectors.joining(", "));
    String rotate =
        IntStream.range(0, size)
            .mapToObj(i -> "next v" + i + " = v" + (i + 1) % size)
            .collect(Collectors.joining("\n"));
    Program program =
        Kernels.canvas(
            "r = repeat i in int(time) limit 99 carry ("
                + start
                + ") {"
                + rotate
                + "}\n"
                + "output color = vec4(r.v0, r.v68, 0, 1)");
    Kernels.assertExact(program, Frame.of(program).withSize(5, 3).withTime(3));
  }

  @Test
  void aChainOfTenThousandNodesCompilesAndRuns() {
    String chain =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "n" + (i + 1) + " = abs(n" + i + " * 0.99 - 0.0" + i + ") + uv.y")
            .collect(Collectors.joining("\n"));
    Program program = Kernels.canvas("n0 = uv.x\n" + chain + "\noutput color = n10000");
    Kernels.assertExact(program, Frame.of(program).withSize(3, 2));
  }
}
