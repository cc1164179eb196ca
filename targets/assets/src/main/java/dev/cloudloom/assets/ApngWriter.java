package dev.cloudloom.assets;

import java.io.OutputStream;
import java.nio.ByteBuffer;

/** An animated PNG that loops for ever. Each frame replaces the whole of the one before. */
public final class ApngWriter implements FrameWriter {
  private static final int LARGEST_TERM = 0xffff;

  private final OutputStream out;
  private final Reel reel;

  public ApngWriter(OutputStream out, Reel reel) {
    this.out = out;
    this.reel = reel;
  }

  /** Control and data chunks are numbered in one series, but for the first frame's plain data. */
  @Override
  public WriteStep encode(int index, int[] argb) {
    byte[] pixels = PngRows.compress(reel.width(), reel.height(), argb);
    return () -> {
      if (index == 0) {
        out.write(Png.start(reel.width(), reel.height()));
        out.write(Png.chunk("acTL", ByteBuffer.allocate(8).putInt(reel.frames()).array()));
        out.write(control(0));
        out.write(Png.chunk("IDAT", pixels));
      } else {
        out.write(control(2 * index - 1));
        ByteBuffer data = ByteBuffer.allocate(4 + pixels.length).putInt(2 * index).put(pixels);
        out.write(Png.chunk("fdAT", data.array()));
      }
      if (reel.isLast(index)) {
        out.write(Png.end());
      }
    };
  }

  /** The zeros put the frame at the top left, and neither clear nor blend. */
  private byte[] control(int number) {
    int seconds = 1000;
    while (seconds * reel.fps() > LARGEST_TERM) {
      seconds /= 10;
    }
    ByteBuffer control =
        ByteBuffer.allocate(26)
            .putInt(number)
            .putInt(reel.width())
            .putInt(reel.height())
            .putLong(0)
            .putShort((short) seconds)
            .putShort((short) Math.round(seconds * reel.fps()));
    return Png.chunk("fcTL", control.array());
  }
}
