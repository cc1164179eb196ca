package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.Constant;
import dev.cloudloom.render.Picture;
import java.util.Arrays;
import java.util.List;

/** The pictures of a shot, and how they came about. */
public final class Drawn {
  private final Lens lens;
  private final Shot shot;
  private final float time;
  private final Pass pass;

  /**
   * One go over a shot.
   *
   * @param coarseness how many of the shot's squares go on a side of one pixel; 1 is finished
   * @param pictures one for each instance
   * @param animated whether another time may give other pictures
   */
  public record Pass(
      int coarseness,
      List<Picture> pictures,
      Levels levels,
      boolean animated,
      Device device,
      long nanos) {}

  Drawn(Lens lens, Shot shot, float time, Pass pass) {
    this.lens = lens;
    this.shot = shot;
    this.time = time;
    this.pass = pass;
  }

  public Shot shot() {
    return shot;
  }

  public float time() {
    return time;
  }

  public Pass pass() {
    return pass;
  }

  /** Where the pictures lie in the subject's. */
  public Grid grid() {
    return shot.grid().coarser(pass.coarseness());
  }

  /** The value at one pixel, not rounded to 8 bits and not clamped. It is slow, and thread-safe. */
  public String probe(int instance, int x, int y) {
    double[] numbers =
        lens.numbers(
            shot.settings(instance), time, shot.channel(), Grid.pixel(x, y), pass.levels());
    String words = lens.words(shot.channel(), numbers);
    return lens.isColor(shot.channel())
        ? new Constant(ValueType.Numeric.COLOR, Arrays.stream(numbers).boxed().toList()).text(false)
            + "  "
            + words
        : words;
  }

  /** Whether it is no colour, and the same in every pixel. */
  boolean isOneNumber() {
    return !lens.isColor(shot.channel()) && lens.isUniform(shot.channel());
  }
}
