package dev.cloudloom.render.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The derivative of something costly is read from the lanes beside it. */
final class QuadsTest {
  private static final String EXCHANGE = "  difference(";
  private static final int WIDTH = 71;
  private static final int HEIGHT = 35;

  private static Program program(String body) {
    return Kernels.file(
        """
        node costly(p: vec2) -> float {
          return (repeat i in 40 carry (y = p.x) { next y = y * 0.5 + sqrt(abs(y + p.x * p.y)) }).y
        }
        graph test : canvas { %s }
        """
            .formatted(body));
  }

  private static Frame frame(Program program) {
    return Frame.of(program).withSize(WIDTH, HEIGHT);
  }

  private static String text(Program program) {
    return JavaTarget.generate(program, Flavour.VECTOR).text();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x = costly(uv)  output color = vec4(ddx(x), ddy(x), ddy(ddx(x) * uv.y), fwidth(uv.x * uv.y))",
        // On one side of a choice, which is packed.
        "output color = uv.x > uv.y ? costly(vec2(ddx(costly(uv)), uv.y)) : 0",
        // In a loop that reads only rounded coordinates, as a cell's work does.
        """
        cell = floor((pixel + pixel.yx * 0.3) / 7)
        output color = (repeat i in 33 carry (t = 0.0) { next t = t + ddy(costly(cell + i)) }).t
        """,
        // Read by a march.
        """
        slope = abs(ddx(costly(uv * 9)))
        output color = (repeat i in 50 carry (t = 0.0) { next t = t + slope until t > uv.y }).t
        """
      })
  void givesWhatComputingItAgainWould(String body) {
    Program program = program(body);
    assertThat(text(program)).contains(EXCHANGE);
    Kernels.assertExact(program, frame(program));
  }

  @Test
  void theEdgeOfAShapeStillLeavesFlatTiles() {
    Program program =
        program(
            """
            d = (repeat i in 12 carry (d = 99.0) { next d = min(d, length(pixel - i) - 4) }).d
            output color = clamp(d / (fwidth(d) + 0.5))
            """);
    assertThat(text(program)).contains(EXCHANGE, "flat");
    Kernels.assertExact(program, Frame.of(program).withSize(200, 99));
  }

  @Test
  void aCheapOperandIsComputedAgain() {
    assertThat(text(program("output color = fwidth(length(uv))"))).doesNotContain(EXCHANGE);
  }

  @Test
  void wideVectorsPairTheSamePixels() {
    Program program = program("x = costly(uv)  output color = vec4(ddx(x), ddy(x), 0, 1)");
    try (LoadedKernel plain = Kernels.load(program, Flavour.PLAIN, 1);
        LoadedKernel wide = Kernels.loadForX86(program, 512)) {
      assertThat(Kernels.rgba(wide, frame(program))).isEqualTo(Kernels.rgba(plain, frame(program)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRectangleKeepsTheFramesQuads(Flavour flavour) {
    Program program = program("x = costly(uv)  output color = vec4(ddx(x), ddy(x), 0, 0.1) * 9");
    try (LoadedKernel kernel = Kernels.load(program, flavour, 2)) {
      float[] floats = Kernels.rgba(kernel, frame(program));
      int[] argb = new int[WIDTH * HEIGHT];
      kernel.call("render", WIDTH, HEIGHT, 0f, argb);
      for (int corner = 0; corner < 4; corner++) {
        int left = 2 + corner % 2;
        int top = 2 + corner / 2;
        // Whole tiles, so that an odd start spills into one more.
        float[] partFloats = new float[4 * 64 * 32];
        int[] partArgb = new int[64 * 32];
        ByteBuffer bytes = ByteBuffer.allocate(partFloats.length);
        kernel.call("render", WIDTH, HEIGHT, 0f, left, top, 64, 32, partFloats, 0, 4 * 64);
        kernel.call("render", WIDTH, HEIGHT, 0f, left, top, 64, 32, partArgb, 0, 64);
        kernel.call("render", WIDTH, HEIGHT, 0f, left, top, 64, 32, bytes, 0, 4 * 64);
        for (int i = 0; i < partArgb.length; i++) {
          int at = (top + i / 64) * WIDTH + left + i % 64;
          assertThat(partArgb[i]).isEqualTo(argb[at]);
          assertThat(Integer.rotateRight(bytes.getInt(4 * i), Byte.SIZE)).isEqualTo(argb[at]);
          assertThat(Arrays.copyOfRange(partFloats, 4 * i, 4 * i + 4))
              .isEqualTo(Arrays.copyOfRange(floats, 4 * at, 4 * at + 4));
        }
      }
    }
  }
}
