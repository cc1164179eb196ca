package dev.cloudloom.samples.engines;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.live.LiveRenderer;
import dev.cloudloom.samples.TestGraphs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Frames in which the wind blows, the camera travels and turns, the sun moves and once the weather
 * jumps, with what the reference player draws of some.
 */
final class Flight {
  private static final int SIZE = 32;
  private static final int JUMP = 36;

  /** The first, a fade while it sharpens, fades at steady rates, the cut, and one after it. */
  private static final Set<Integer> SHOWN = Set.of(0, 6, 27, 33, JUMP, JUMP + 7);

  /** One frame's inputs. Pictures are RGBA bytes, bottom row first. */
  record Step(
      double time,
      double x,
      List<Double> sun,
      List<Double> tint,
      @Nullable List<Integer> live,
      @Nullable List<Integer> exact) {}

  private Flight() {}

  /** The graph has a colour {@code tint}. */
  static List<Step> of(Program program) {
    Parameter tint =
        program.parameters().stream()
            .filter(p -> p.name().equals("tint"))
            .findFirst()
            .orElseThrow();
    boolean flat = program.kind() == Kind.CANVAS;
    List<Step> steps = new ArrayList<>();
    try (LiveRenderer player = Engine.REFERENCE.openLive(program, Tools.THREADS)) {
      for (int n = 0; n <= JUMP + 7; n++) {
        // Exact in a float and in a double, so that both players make the same decisions.
        double time = n / 16.0;
        double x = n * (flat ? 0.25 : 4);
        double turn = n / 1024.0;
        double red = n < JUMP ? 1 : 0.25;
        Settings settings = Settings.NONE.with(tint, Literal.of(Type.VEC4, red, 0.5, 0.25, 1));
        Literal target = flat ? null : program.defaults().literal(Scene.LOOK_AT);
        settings =
            target == null
                ? settings.with(Scene.CAMERA_2D, Literal.of(Type.VEC2, x, 0))
                : settings
                    .with(Scene.CAMERA, Literal.of(Type.VEC3, x, 2, 0))
                    .with(
                        Scene.LOOK_AT,
                        Literal.of(Type.VEC3, x + time * 4, target.number(1), target.number(2)))
                    .with(Scene.SUN_DIRECTION, Literal.of(Type.VEC3, turn, 1, 0.5));
        Frame frame = Frame.of(program).withSize(SIZE, SIZE).withTime(time).with(settings);
        List<Integer> live = null;
        if (SHOWN.contains(n)) {
          live = bytes(player.draw(frame));
        } else {
          player.advance(frame);
        }
        List<Integer> exact = n == 0 ? bytes(TestGraphs.reference(program, frame)) : null;
        steps.add(new Step(time, x, List.of(turn, 1.0, 0.5), List.of(red, 0.5, 0.25), live, exact));
      }
    }
    return steps;
  }

  private static List<Integer> bytes(Picture picture) {
    List<Integer> bytes = new ArrayList<>();
    for (int at = 0; at < SIZE * SIZE; at++) {
      int argb = picture.argb()[(SIZE - 1 - at / SIZE) * SIZE + at % SIZE];
      bytes.addAll(List.of(argb >> 16 & 255, argb >> 8 & 255, argb & 255, argb >>> 24));
    }
    return bytes;
  }
}
