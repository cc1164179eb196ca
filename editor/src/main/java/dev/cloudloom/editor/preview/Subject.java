package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.Tapped.Tap;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Settings;
import java.util.List;

/**
 * Something to look at: a graph's picture, and values from its inside.
 *
 * @param settings for the program's parameters and its scene
 */
public record Subject(Program program, List<Channel> channels, Settings settings) {
  /** One picture of a subject. */
  public sealed interface Channel {}

  /** What the graph puts out. */
  public record Finished(Value color, Value discard) implements Channel {}

  public record Inner(Tap tap) implements Channel {}

  public static Subject of(Program program, Settings settings) {
    return new Subject(
        program, List.of(new Finished(program.color(), program.discard())), settings);
  }

  Subject with(Settings changes) {
    return new Subject(program, channels, settings.with(changes));
  }

  /** Whether one shader draws both. */
  boolean hasCodeOf(Subject other) {
    return channels.equals(other.channels) && blend() == other.blend();
  }

  /** How the picture meets what is behind it. Nothing is behind a sky. */
  public RenderState.Blend blend() {
    return channels.stream().noneMatch(Finished.class::isInstance)
        ? RenderState.Blend.MIX
        : program.kind() == Kind.SKY ? RenderState.Blend.OPAQUE : program.state().blend();
  }

  public int width() {
    return program.preview().width();
  }

  public int height() {
    return program.preview().height();
  }

  /** Every pixel. */
  public Grid whole() {
    return Grid.over(0, 0, width(), height(), 1);
  }

  /**
   * The largest middle part that has the shape of a picture, in as many squares as it has pixels.
   */
  public Grid covering(int columns, int rows) {
    double step = Math.min((double) width() / columns, (double) height() / rows);
    return new Grid(
        (width() - columns * step) / 2, (height() - rows * step) / 2, step, columns, rows);
  }
}
