package dev.cloudloom.compiler.program;

/**
 * One picture to draw.
 *
 * @param settings one for every parameter of the graph and of its scene
 */
public record Frame(int width, int height, float time, Settings settings) {
  /** A program's preview at time 0. */
  public static Frame of(Program program) {
    return new Frame(program.preview().width(), program.preview().height(), 0, program.defaults());
  }

  public Frame withSize(int width, int height) {
    return new Frame(width, height, time, settings);
  }

  public Frame withTime(float time) {
    return new Frame(width, height, time, settings);
  }

  /** This frame with some of its settings replaced. */
  public Frame with(Settings changes) {
    return new Frame(width, height, time, settings.with(changes));
  }
}
