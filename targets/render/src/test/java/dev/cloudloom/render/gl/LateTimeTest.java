package dev.cloudloom.render.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every engine after eleven days, when a float's time moves in steps of 1/16 s. */
final class LateTimeTest extends OnOpenGl {
  private static final double LATE = 1_000_000;
  private static final int SIDE = 16;

  private static final Program GRAPH =
      graph(
          """
          graph late : canvas {
            wave = 0.5 + 0.5 * sin(pixel.x * 2 + time * 20)
            output color = vec4(value_noise(scroll(speed: 0.05)), wave, 0, 1)
          }
          """);

  @ParameterizedTest
  @EnumSource
  void sixtyFramesDifferAndAreTheReferences(Engine engine) {
    Set<String> noises = new HashSet<>();
    try (Renderer renderer = engine.open(GRAPH, 1);
        Renderer reference = Engine.REFERENCE.open(GRAPH, 1)) {
      for (int i = 0; i < 60; i++) {
        Frame frame = Frame.of(GRAPH).withSize(SIDE, SIDE).withTime(LATE + i / 60.0);
        int[] found = renderer.draw(frame).argb();
        int[] expected = reference.draw(frame).argb();
        noises.add(Arrays.toString(Arrays.stream(found).map(argb -> argb >> 16).toArray()));
        for (int at = 0; at < found.length; at++) {
          double wave = 0.5 + 0.5 * Math.sin(2 * (at % SIDE) + 1 + frame.time() * 20);
          assertThat(found[at] >> 16 & 0xff).isCloseTo(expected[at] >> 16 & 0xff, within(2));
          assertThat(found[at] >> 8 & 0xff).isCloseTo((int) Math.round(255 * wave), within(2));
        }
      }
    }
    assertThat(noises).hasSize(60);
  }
}
