package dev.cloudloom.tuner;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.render.Renderer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.function.DoubleFunction;

/**
 * How high a sky's clouds are and how they drift, measured from its pictures, so that it does not
 * matter how the graph spells them. A camera looks straight up, where a level layer slides across
 * the picture without changing shape. Moving that camera gives the height, and running the time
 * then gives the velocity.
 *
 * @param height above the camera
 * @param x the velocity along x, in a second
 */
record CloudMotion(double height, double x, double z) {
  private static final int SIDE = 96;
  private static final double FOV = 120;

  /** In pixels. */
  private static final double FOCAL_LENGTH = SIDE / 2.0 / Math.tan(Math.toRadians(FOV / 2));

  /** For clouds that ignore the camera: so high that its travel shifts them by next to nothing. */
  private static final double OUT_OF_REACH = 1e5;

  /** A parameter this near the measured velocity, as a share of the speed, is taken to be it. */
  private static final double MATCH = 0.3;

  /** Empty if nothing overhead moves with either the camera or the time. */
  static Optional<CloudMotion> measure(Renderer exact, Frame preview) {
    Optional<ImageShift> parallax = shiftPerUnit(0.02, 1500, d -> upwards(exact, preview, d, 0));
    Optional<ImageShift> drift = shiftPerUnit(0.05, 250, t -> upwards(exact, preview, 0, t));
    Optional<Double> height = parallax.filter(it -> it.x() < 0).map(it -> FOCAL_LENGTH / -it.x());
    if (height.isEmpty() && drift.isEmpty()) {
      return Optional.empty();
    }
    double scale = height.orElse(OUT_OF_REACH) / FOCAL_LENGTH;
    ImageShift pixels = drift.orElse(new ImageShift(0, 0));
    // Looking up, the picture's y runs along -z.
    return Optional.of(
        new CloudMotion(scale * FOCAL_LENGTH, pixels.x() * scale, -pixels.y() * scale));
  }

  /**
   * Tries ever shorter steps, since a graph's units are unknown, until the shift can be measured.
   */
  private static Optional<ImageShift> shiftPerUnit(
      double shortest, double longest, DoubleFunction<int[]> picture) {
    int[] first = picture.apply(0);
    DoubleFunction<Optional<ImageShift>> perUnit =
        step ->
            ImageShift.between(SIDE, first, picture.apply(step), picture.apply(2 * step))
                .map(shift -> new ImageShift(shift.x() / step, shift.y() / step));
    for (double step = longest; step > shortest; step /= ImageShift.USEFUL_RATIO) {
      Optional<ImageShift> shift = perUnit.apply(step);
      // A pattern that repeats can match by chance, but then a shorter step disagrees.
      if (shift.isPresent() && perUnit.apply(0.7 * step).filter(shift.get()::isNear).isPresent()) {
        return shift;
      }
    }
    return Optional.empty();
  }

  private static int[] upwards(Renderer exact, Frame preview, double sideways, double time) {
    Literal camera = preview.settings().literal(Scene.CAMERA);
    double x = camera.number(0) + sideways;
    double y = camera.number(1);
    double z = camera.number(2);
    Settings view =
        Settings.NONE
            .with(Scene.CAMERA, Literal.of(Type.VEC3, x, y, z))
            .with(Scene.LOOK_AT, Literal.of(Type.VEC3, x, y + 1000, z))
            .with(Scene.FOV, Literal.of(Type.FLOAT, FOV));
    return exact.draw(preview.withSize(SIDE, SIDE).withTime(time).with(view)).argb();
  }

  /** How far a camera may go before the layer looks different. A usual sky gets the default. */
  double travel() {
    return height == OUT_OF_REACH ? TestDrive.USUAL_TRAVEL : height / 12;
  }

  /** The distance to the layer, as a graph's text. */
  String distanceText() {
    return rounded(height) + " / max(direction.y, 0.05)";
  }

  /** The velocity as a parameter of the program, so that it follows that one, if any matches. */
  Optional<String> velocityParameter(Program program) {
    for (Parameter parameter : program.parameters()) {
      boolean level = parameter.type().equals(Type.VEC2);
      if (level || parameter.type().equals(Type.VEC3)) {
        Literal value = program.defaults().literal(parameter);
        String name = parameter.name();
        for (int sign : new int[] {1, -1}) {
          double off =
              Math.hypot(sign * value.number(0) - x, sign * value.number(level ? 1 : 2) - z);
          if (off < MATCH * Math.hypot(x, z)) {
            String vector = level ? "vec3(" + name + ".x, 0, " + name + ".y)" : name;
            return Optional.of((sign < 0 ? "-" : "") + vector);
          }
        }
      }
    }
    return Optional.empty();
  }

  String velocityText() {
    return "vec3(" + rounded(x) + ", 0, " + rounded(z) + ")";
  }

  /** To the two digits that the measurement is good for. */
  static String rounded(double number) {
    return new BigDecimal(number).round(new MathContext(2)).stripTrailingZeros().toPlainString();
  }
}
