package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.lanes.LaneRenderer;

/** Single pictures of graphs that are not open. */
public final class Stills {
  private static final double BUDGET_NANOS = 1.5e9;

  private Stills() {}

  /**
   * All of a program's preview, within a size or, if it is heavy, smaller. Not for the UI thread.
   *
   * @throws InputException if it cannot be drawn
   */
  public static Picture of(Program program, int width, int height) {
    Subject subject = Subject.of(program, program.defaults());
    try (var easel = new Easel(Device::best, () -> {})) {
      Drawn drawn =
          easel.draw(
              Shot.of(subject, 0, whole(subject, width, height)), 0, Easel.Effort.of(BUDGET_NANOS));
      return requireNonNull(drawn).pass().pictures().getFirst();
    } catch (LaneRenderer.TooMuchWork e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  private static Grid whole(Subject subject, int width, int height) {
    double step = Math.max((double) subject.width() / width, (double) subject.height() / height);
    return Grid.over(0, 0, subject.width(), subject.height(), step);
  }
}
