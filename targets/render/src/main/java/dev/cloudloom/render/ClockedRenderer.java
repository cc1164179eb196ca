package dev.cloudloom.render;

import dev.cloudloom.compiler.clock.AddClock;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.ClockReading;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives the clock to an engine that knows time only as a float. Early frames come from the program
 * as it is. Those past {@link Clock#FLOAT_SECONDS} come from its clocked form, the same as a kernel
 * holds, which is prepared when first needed.
 */
public final class ClockedRenderer implements Renderer {
  private final Program program;
  private final Function<Program, Renderer> engine;
  private final Renderer early;
  private @Nullable Late late;

  private record Late(Clock clock, Renderer renderer) {}

  private ClockedRenderer(Program program, Function<Program, Renderer> engine) {
    this.program = program;
    this.engine = engine;
    early = engine.apply(program);
  }

  /** Opens a program on an engine, with the clock if it reads the time. */
  public static Renderer open(Program program, Function<Program, Renderer> engine) {
    return AddClock.readsTime(program.roots())
        ? new ClockedRenderer(program, engine)
        : engine.apply(program);
  }

  @Override
  public void draw(Frame frame, int[] argb) {
    rendererOf(frame).draw(withClock(frame), argb);
  }

  @Override
  public void draw(Frame frame, float[] rgba) {
    rendererOf(frame).draw(withClock(frame), rgba);
  }

  private Renderer rendererOf(Frame frame) {
    return isEarly(frame) ? early : late().renderer();
  }

  private Frame withClock(Frame frame) {
    return isEarly(frame)
        ? frame
        : frame.withTime(0).with(ClockReading.at(late().clock(), frame.settings(), frame.time()));
  }

  private static boolean isEarly(Frame frame) {
    return Math.abs(frame.time()) < Clock.FLOAT_SECONDS;
  }

  private Late late() {
    if (late == null) {
      Clock clock = Clock.of(program, AddClock.Time.KEPT);
      late = new Late(clock, engine.apply(clock.program()));
    }
    return late;
  }

  @Override
  public void close() {
    early.close();
    if (late != null) {
      late.renderer().close();
    }
  }
}
