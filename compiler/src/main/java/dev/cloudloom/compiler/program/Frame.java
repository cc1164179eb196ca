package dev.cloudloom.compiler.program;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.grammar.InputException;

/**
 * One picture to draw.
 *
 * @param time in seconds
 * @param settings one for every parameter of the graph and of its scene
 */
public record Frame(int width, int height, double time, Settings settings) {
  public static final int LONGEST_SIDE = 16384;
  private static final int MOST_PIXELS = 8192 * 8192;

  /** Throws {@link InputException} for a size that a user may not ask for. */
  public static void requireSize(int width, int height) {
    if (Math.min(width, height) < 1
        || Math.max(width, height) > LONGEST_SIDE
        || width * height > MOST_PIXELS) {
      throw new InputException(
          "a picture has 1 to "
              + LONGEST_SIDE
              + " pixels a side, and at most as many in all as 8192x8192");
    }
  }

  /** A program's preview at time 0. */
  public static Frame of(Program program) {
    return new Frame(program.preview().width(), program.preview().height(), 0, program.defaults());
  }

  public Frame withSize(int width, int height) {
    return new Frame(width, height, time, settings);
  }

  public Frame withTime(double time) {
    return new Frame(width, height, time, settings);
  }

  /** This frame with some of its settings replaced. */
  public Frame with(Settings changes) {
    return new Frame(width, height, time, settings.with(changes));
  }

  /** This frame with further settings, for the parameters that it does not set itself. */
  public Frame withFallback(Settings others) {
    return others.values().isEmpty() ? this : new Frame(width, height, time, others.with(settings));
  }

  /** One component of a built-in that a projected program reads, at a pixel of this frame. */
  public float input(Builtin builtin, int component, int column, int row) {
    return switch (builtin) {
      case TIME -> (float) time;
      case RESOLUTION -> (float) (component == 0 ? width : height);
      case COLUMN -> column + 0.5f;
      case ROW -> row + 0.5f;
      default -> throw new IllegalArgumentException(builtin + " has not been projected");
    };
  }
}
