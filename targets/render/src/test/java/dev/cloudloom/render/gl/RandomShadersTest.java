package dev.cloudloom.render.gl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The shader printer reuses variables, folds values into their readers and moves work between
 * stages. Random tangles of loops, choices and calls show any slip, since integers are exact.
 * {@code -Dseeds} asks for more of them.
 */
class RandomShadersTest extends OnOpenGl {
  private static final String NODES =
      """
      node stir(x: uint) -> uint {
        a = (x ^ (x >> 7u)) * 2654435761u + 1u
        b = (a ^ (a >> 13u)) * 40503u + (x >> 3u)
        return (b ^ (b >> 11u)) % 65521u + (a % 251u) * 65536u + (b % 241u) * 16777216u
      }
      node both(x: uint, y: uint) -> (p: uint, q: uint) {
        output p = stir(x + y) ^ y
        output q = stir(p) - x
      }
      """;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 30));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theShaderDrawsWhatTheReferenceDoes(int seed) {
    String text = new Writer(new Random(seed)).graph();
    Program program = graph(text + NODES);
    Frame frame = Frame.of(program).withSize(8, 4).withTime(3);
    try (Renderer gl = Engine.GL.open(program, 1);
        Renderer reference = Engine.REFERENCE.open(program, 1)) {
      assertThat(gl.draw(frame).argb()).as(text).isEqualTo(reference.draw(frame).argb());
    }
  }

  private static final class Writer {
    private final Random random;
    private final List<String> visible =
        new ArrayList<>(
            List.of("salt", "uint(time)", "uint(screen_pixel.x)", "uint(screen_pixel.y)"));
    private int names;

    Writer(Random random) {
      this.random = random;
    }

    String graph() {
      return """
      graph tangle : canvas {
      param salt: uint = 77u
      %s
      all = stir(%s)
      output color = vec4((uvec4(all) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255
      }
      """
          .formatted(bindings(7, 0), String.join(" + 3u * ", visible));
    }

    private String bindings(int count, int depth) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < count; i++) {
        String name = "n" + names++;
        int choice = random.nextInt(depth < 2 ? 7 : 5);
        if (choice >= 5) {
          text.append(loop(name, depth));
        } else if (choice == 4) {
          text.append("%s = both(%s, %s)\n".formatted(name, value(1), value(1)));
          visible.addAll(List.of(name + ".p", name + ".q"));
        } else {
          text.append(name + " = " + value(2) + "\n");
          visible.add(name);
        }
      }
      return text.toString();
    }

    private String loop(String name, int depth) {
      String count =
          random.nextBoolean() ? "int(" + value(0) + " & 3u)" : "" + (depth == 0 ? 18 : 3);
      List<String> carried = List.of(name + "a", name + "b", name + "c");
      List<String> starts = carried.stream().map(c -> c + " = " + value(1)).toList();
      int outer = visible.size();
      // Work that only the counter moves, which goes into a table.
      visible.add(
          "uint(float(stir(uint(%si) + salt) & 255u) * 3 + screen_pixel.x)".formatted(name));
      visible.addAll(carried);
      StringBuilder body = new StringBuilder(bindings(3, depth + 1));
      String shared = condition();
      for (String variable : carried) {
        String next = value(2);
        next =
            random.nextInt(3) == 0 ? "%s ? stir(%s) : %s".formatted(shared, next, variable) : next;
        body.append("next " + variable + " = " + next + "\n");
      }
      body.append(random.nextBoolean() ? "until (" + value(1) + " & 7u) == 0u\n" : "");
      visible.subList(outer, visible.size()).clear();
      carried.forEach(variable -> visible.add(name + "." + variable));
      return "%1$s = repeat %1$si in %2$s carry (%3$s) {\n%4$s}\n"
          .formatted(name, count, String.join(", ", starts), body);
    }

    private String condition() {
      return "(%s & 3u) < (%s & 3u)".formatted(value(0), value(0));
    }

    private String value(int depth) {
      return switch (depth == 0 ? 0 : random.nextInt(7)) {
        case 0, 1 ->
            visible.reversed().get((int) (Math.pow(random.nextDouble(), 2) * visible.size()));
        case 2 -> "stir(" + value(depth - 1) + ")";
        case 3 -> "(%s ? %s : %s)".formatted(condition(), value(depth - 1), value(depth - 1));
        default ->
            "(%s %s %s)"
                .formatted(value(depth - 1), "+-*^".charAt(random.nextInt(4)), value(depth - 1));
      };
    }
  }
}
