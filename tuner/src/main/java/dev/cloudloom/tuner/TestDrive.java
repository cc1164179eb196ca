package dev.cloudloom.tuner;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.render.score.CameraMotion;
import java.util.Arrays;
import java.util.List;

/**
 * The frames of a game in which time runs, the sun moves and the camera travels, so that an old
 * keyframe cannot score well. Frame 0 is the preview's view, and the drive leads up to it.
 *
 * @param travel that of the cache, by which the camera is slowed in a world of small units
 */
record TestDrive(Program program, Frame preview, double travel) {
  /** The default of a cache's {@code travel}, which suits a world in metres. */
  static final double USUAL_TRAVEL = 150;

  Frame frame(int number) {
    Frame still = CameraMotion.STILL.frames(program, preview).apply(number);
    Frame driving = CameraMotion.DRIVING.frames(program, preview).apply(number);
    double share = Math.min(1, travel / USUAL_TRAVEL);
    Settings camera = Settings.NONE;
    for (Parameter point : List.of(Scene.CAMERA, Scene.LOOK_AT, Scene.CAMERA_2D)) {
      if (still.settings().values().get(point) instanceof Literal from) {
        Literal to = driving.settings().literal(point);
        double[] numbers = new double[from.type().length()];
        Arrays.setAll(numbers, i -> from.number(i) + share * (to.number(i) - from.number(i)));
        camera = camera.with(point, Literal.of(from.type(), numbers));
      }
    }
    return still.with(camera);
  }
}
