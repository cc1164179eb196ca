package dev.cloudloom.samples.engines;

import dev.cloudloom.compiler.clock.AddClock;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.Motion;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.TestGraphs;
import java.nio.file.Path;
import java.util.List;

/**
 * The clocked form of a graph, on the reference interpreter. Unlike an export it splits each motion
 * from the start, so that the far parts are checked against the graph.
 */
public record ClockHost() implements Host {
  @Override
  public String name() {
    return "clock";
  }

  @Override
  public List<Picture> draw(List<Shot> shots, Path folder) {
    return shots.stream().map(ClockHost::draw).toList();
  }

  private static Picture draw(Shot shot) {
    Clock clock = clock(shot.program());
    Settings settings = shot.frame().settings();
    Frame frame = shot.frame().with(split(clock, settings, seek(clock, settings, Shot.TIME)));
    return TestGraphs.reference(clock.program(), frame.withTime(0));
  }

  /** The clock that a shader gets. */
  public static Clock clock(Program program) {
    return Clock.of(program, AddClock.Time.REMOVED);
  }

  /** How far each motion has come. Only plain time is kept in double precision. */
  public static double[] seek(Clock clock, Settings settings, double time) {
    Frame frame = new Frame(1, 1, (float) time, settings);
    double[] moved = new double[2 * clock.uniforms().size()];
    for (int i = 0; i < clock.motions().size(); i++) {
      Motion motion = clock.motions().get(i);
      double tick = motion.clock().isLeaf() ? time : evaluate(motion.clock(), frame);
      moved[i] = evaluate(motion.rate(), frame) * tick;
    }
    return moved;
  }

  private static double evaluate(Value value, Frame frame) {
    return Float.intBitsToFloat(Interpreter.evaluate(List.of(value), frame, 1)[0]);
  }

  /** The settings, with a near and a far part for each motion. */
  public static Settings split(Clock clock, Settings settings, double[] moved) {
    for (int i = 0; i < clock.uniforms().size(); i++) {
      double[] parts = new double[4];
      for (int j = 0; j < 2; j++) {
        double all = moved[2 * i + j];
        double step = Math.scalb(1.0, Math.getExponent(all) - 9);
        parts[2 * j + 1] = Math.rint(all / step) * step;
        parts[2 * j] = all - parts[2 * j + 1];
      }
      settings = settings.with(clock.uniforms().get(i), Literal.of(Type.VEC4, parts));
    }
    return settings;
  }
}
