package dev.cloudloom.tuner;

import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.live.CacheInputs;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;

/**
 * A keyframe that is drawn in full only where it is needed. One view sees about a fifth of a dome.
 * The keyframe is cut into a grid of cells, and a rough picture of the whole stands in for the
 * others.
 */
final class SparseKeyframe {
  private static final int CELLS_A_SIDE = 16;
  static final int CELLS = CELLS_A_SIDE * CELLS_A_SIDE;

  private static final int ROUGH_SIDE = 4 * CELLS_A_SIDE;
  private static final int CHANNELS = 4;

  private final Renderer pass;
  private final Frame whole;
  private final float[] rough = new float[CHANNELS * ROUGH_SIDE * ROUGH_SIDE];

  /** Draws the rough picture of the pass's frame for the {@code whole} keyframe. */
  SparseKeyframe(Renderer pass, Frame whole) {
    this.pass = pass;
    this.whole = whole;
    pass.draw(whole.withSize(ROUGH_SIDE, ROUGH_SIDE), rough);
  }

  /** The rough picture, with other numbers in one cell, or in none if that is negative. */
  Texture roughWithChanged(int cell) {
    return halves(
        ROUGH_SIDE,
        ROUGH_SIDE,
        i -> {
          int x = i / CHANNELS % ROUGH_SIDE * CELLS_A_SIDE / ROUGH_SIDE;
          int y = i / CHANNELS / ROUGH_SIDE * CELLS_A_SIDE / ROUGH_SIDE;
          return y * CELLS_A_SIDE + x == cell ? rough[i] / 2 + 0.3 : rough[i];
        });
  }

  /** The keyframe at its full size, true in these cells. */
  Texture draw(BitSet cells) {
    int width = whole.width();
    int height = whole.height();
    float[] rgba = new float[CHANNELS * width * height];
    for (int texel = 0; texel < width * height; texel++) {
      int near =
          texel / width * ROUGH_SIDE / height * ROUGH_SIDE + texel % width * ROUGH_SIDE / width;
      System.arraycopy(rough, CHANNELS * near, rgba, CHANNELS * texel, CHANNELS);
    }
    cells.stream().forEach(cell -> drawCell(cell % CELLS_A_SIDE, cell / CELLS_A_SIDE, rgba));
    return halves(width, height, i -> rgba[i]);
  }

  private void drawCell(int column, int row, float[] rgba) {
    int left = column * whole.width() / CELLS_A_SIDE;
    int top = row * whole.height() / CELLS_A_SIDE;
    int width = (column + 1) * whole.width() / CELLS_A_SIDE - left;
    int height = (row + 1) * whole.height() / CELLS_A_SIDE - top;
    if (width == 0 || height == 0) {
      return;
    }
    float[] cell = new float[CHANNELS * width * height];
    pass.draw(CacheInputs.part(whole, left, top, width, height), cell);
    for (int y = 0; y < height; y++) {
      int start = CHANNELS * ((top + y) * whole.width() + left);
      System.arraycopy(cell, CHANNELS * y * width, rgba, start, CHANNELS * width);
    }
  }

  /** A keyframe's image, from each of its numbers in turn. */
  static Texture halves(int width, int height, IntToDoubleFunction numbers) {
    int count = CHANNELS * width * height;
    ByteBuffer bytes =
        ByteBuffer.allocate(count * ImageFormat.HALF.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < count; i++) {
      ImageFormat.HALF.put(bytes, i, (float) numbers.applyAsDouble(i));
    }
    return new Texture(width, height, 1, ImageFormat.HALF, CHANNELS, bytes.array());
  }
}
