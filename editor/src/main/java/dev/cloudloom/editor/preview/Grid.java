package dev.cloudloom.editor.preview;

/**
 * Which pixels of a picture to draw: one for each square of {@code step} pixels a side.
 *
 * @param left where the first square starts, as is {@code top}
 */
public record Grid(double left, double top, double step, int columns, int rows) {
  public static Grid pixel(int x, int y) {
    return new Grid(x, y, 1, 1, 1);
  }

  /** Covers a rectangle. */
  public static Grid over(double left, double top, double width, double height, double step) {
    return new Grid(left, top, step, count(width, step), count(height, step));
  }

  private static int count(double length, double step) {
    return Math.max(1, (int) Math.ceil(length / step - 1e-6));
  }

  public double width() {
    return columns * step;
  }

  public double height() {
    return rows * step;
  }

  int pixels() {
    return columns * rows;
  }

  /** The same rectangle in larger squares. */
  Grid coarser(int times) {
    return over(left, top, width(), height(), step * times);
  }

  /** The same rectangle in about so many squares. */
  Grid within(double pixels) {
    return coarser(Math.max(1, (int) Math.ceil(Math.sqrt(pixels() / pixels))));
  }

  Grid band(int firstRow, int count) {
    return new Grid(left, top + firstRow * step, step, columns, count);
  }
}
