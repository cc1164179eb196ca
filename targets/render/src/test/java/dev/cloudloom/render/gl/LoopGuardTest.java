package dev.cloudloom.render.gl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only some drivers cut loops short. On any, a picture is right or it is refused. */
class LoopGuardTest extends OnOpenGl {
  /** Takes about time squared iterations, though it could take a million. */
  private static final String NESTED =
      """
      graph nested : canvas {
        outer = repeat i in int(time) limit 1000 carry (sum = uint(pixel.x)) {
          inner = repeat j in int(time) limit 1000 carry (mixed = sum) {
            next mixed = mixed * 31u + uint(i + j)
          }
          next sum = inner.mixed ^ (inner.mixed >> 7)
        }
        output color = float(outer.sum >> 24) / 255
        output discard = %s
      }
      """;

  @Test
  void drawsAGraphThatCouldLoopTooLongButDoesNot() {
    Program program = graph(NESTED.formatted("false"));
    assertThat(draw(Engine.GL, program, 250)).isEqualTo(draw(Engine.REFERENCE, program, 250));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "false",
        // Once its loop is cut, every pixel wants to be discarded.
        "(repeat i in 70000 carry (n = uint(pixel.x)) { next n = n + 1u until n > 69000u }).n < 69000u"
      })
  void neverReturnsAPictureWhoseLoopsWereCut(String discard) {
    Program program = graph(NESTED.formatted(discard));
    try {
      assertThat(draw(Engine.GL, program, 270)).isEqualTo(draw(Engine.REFERENCE, program, 270));
    } catch (InputException refused) {
      assertThat(refused).hasMessageContainingAll("nested", "65,535", "4 of 4 pixels");
    }
  }

  private static int[] draw(Engine engine, Program program, float time) {
    try (Renderer renderer = engine.open(program, 1)) {
      return renderer.draw(Frame.of(program).withSize(2, 2).withTime(time)).argb();
    }
  }
}
