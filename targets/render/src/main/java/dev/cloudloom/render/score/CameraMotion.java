package dev.cloudloom.render.score;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import java.util.Locale;
import java.util.function.IntFunction;

/**
 * A game's frames, sixty to a second. Time always runs and the sun always moves. The camera turns
 * about the vertical, and travels level, in the direction in which it first looked.
 */
public enum CameraMotion {
  STILL(0, 0),
  TURNING(90, 0),
  DRIVING(0, 30),
  FLYING(0, 150),
  /** Turning and driving at once. */
  ROAMING(90, 30);

  public static final int FPS = 60;

  private static final double SUN_DEGREES_A_SECOND = 0.25;

  /**
   * A camera is slowed so that it takes this long to cross a plane, or it would soon see nothing.
   */
  private static final double SECONDS_ACROSS_A_PLANE = 100;

  private final double degreesASecond;
  private final double unitsASecond;

  CameraMotion(double degreesASecond, double unitsASecond) {
    this.degreesASecond = degreesASecond;
    this.unitsASecond = unitsASecond;
  }

  /** Each frame by its number. A canvas has no sun, and its camera only travels, to the right. */
  public IntFunction<Frame> frames(Program program, Frame start) {
    return number -> {
      double seconds = (double) number / FPS;
      Settings moved =
          program.kind() == Kind.CANVAS ? panned(start, seconds) : moved(program, start, seconds);
      return start.withTime(start.time() + seconds).with(moved);
    };
  }

  private Settings panned(Frame start, double seconds) {
    Literal from = start.settings().literal(Scene.CAMERA_2D);
    return Settings.NONE.with(
        Scene.CAMERA_2D,
        Literal.of(Type.VEC2, from.number(0) + unitsASecond * seconds, from.number(1)));
  }

  private Settings moved(Program program, Frame start, double seconds) {
    double speed = unitsASecond;
    if (program.kind() == Kind.SURFACE && program.preview().mesh() == Preview.Mesh.PLANE) {
      double side = start.settings().literal(Scene.MESH_SIZE).number(0);
      speed = Math.min(speed, side / SECONDS_ACROSS_A_PLANE);
    }
    Bearing view = Bearing.of(start, Scene.LOOK_AT, Scene.CAMERA);
    Literal from = start.settings().literal(Scene.CAMERA);
    Literal camera = new Bearing(view.azimuth, 0, speed * seconds).from(from);
    Bearing turned =
        new Bearing(
            view.azimuth + Math.toRadians(degreesASecond * seconds), view.elevation, view.length);
    return Settings.NONE
        .with(Scene.CAMERA, camera)
        .with(Scene.LOOK_AT, turned.from(camera))
        .with(Scene.SUN_DIRECTION, sun(start, seconds));
  }

  /** Along a great circle that starts half upwards and half sideways, as on a morning. */
  private static Literal sun(Frame start, double seconds) {
    Bearing sun = Bearing.of(start.settings().literal(Scene.SUN_DIRECTION));
    double angle = Math.toRadians(SUN_DEGREES_A_SECOND * seconds);
    double aside = sun.length * Math.sin(angle) / Math.sqrt(2);
    Literal ahead =
        new Bearing(sun.azimuth, sun.elevation, sun.length * Math.cos(angle))
            .from(Literal.of(Type.VEC3, 0));
    Literal raised = new Bearing(sun.azimuth, sun.elevation + Math.PI / 2, aside).from(ahead);
    return new Bearing(sun.azimuth + Math.PI / 2, 0, aside).from(raised);
  }

  /** A vector by its angles, in radians. */
  private record Bearing(double azimuth, double elevation, double length) {
    static Bearing of(Literal vector) {
      return of(vector.number(0), vector.number(1), vector.number(2));
    }

    static Bearing of(Frame frame, Parameter to, Parameter from) {
      Literal a = frame.settings().literal(from);
      Literal b = frame.settings().literal(to);
      return of(b.number(0) - a.number(0), b.number(1) - a.number(1), b.number(2) - a.number(2));
    }

    private static Bearing of(double x, double y, double z) {
      double level = Math.hypot(x, z);
      return new Bearing(Math.atan2(z, x), Math.atan2(y, level), Math.hypot(level, y));
    }

    /** The point that it leads to. */
    Literal from(Literal point) {
      double level = length * Math.cos(elevation);
      return Literal.of(
          Type.VEC3,
          point.number(0) + level * Math.cos(azimuth),
          point.number(1) + length * Math.sin(elevation),
          point.number(2) + level * Math.sin(azimuth));
    }
  }

  /** Its name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
