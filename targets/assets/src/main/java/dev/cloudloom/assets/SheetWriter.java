package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.AlphaBleed;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * One PNG with the frames in a grid, each ready for an engine to filter. Only the row of frames
 * being filled is in memory.
 */
public final class SheetWriter implements FrameWriter {
  private final OutputStream out;
  private final Sheet sheet;
  private final int[] band;
  private final PngRows rows;

  public SheetWriter(OutputStream out, Sheet sheet) {
    this.out = out;
    this.sheet = sheet;
    band = new int[sheet.width() * sheet.reel().height()];
    rows = new PngRows(sheet.width());
  }

  @Override
  public WriteStep encode(int index, int[] argb) {
    Reel reel = sheet.reel();
    int[] pixels = AlphaBleed.apply(reel.width(), reel.height(), argb);
    return () -> {
      if (index == 0) {
        out.write(Png.start(sheet.width(), sheet.height()));
      }
      for (int y = 0; y < reel.height(); y++) {
        System.arraycopy(
            pixels, y * reel.width(), band, y * sheet.width() + sheet.left(index), reel.width());
      }
      if (reel.isLast(index) || sheet.left(index + 1) == 0) {
        byte[] compressed = rows.add(band, reel.height(), reel.isLast(index));
        // JavaFX takes an empty chunk for the end of the image.
        if (compressed.length > 0) {
          out.write(Png.chunk("IDAT", compressed));
        }
        Arrays.fill(band, 0);
      }
      if (reel.isLast(index)) {
        out.write(Png.end());
      }
    };
  }

  @Override
  public void close() {
    rows.close();
  }
}
