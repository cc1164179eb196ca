package dev.cloudloom.compiler.ir;

import java.nio.ByteBuffer;

/** How an image stores each channel of a pixel. */
public enum ImageFormat {
  /** 0 to 1 in 255 steps. */
  BYTE(1),
  /** A 16-bit float: about three decimal digits, up to 65,504. Every GPU can filter it. */
  HALF(2),
  /** A 32-bit float. WebGL 2 and many phones can read it but cannot filter it. */
  FLOAT(4);

  public static final float LARGEST_HALF = 65504;

  private final int bytes;

  ImageFormat(int bytes) {
    this.bytes = bytes;
  }

  /** The size of one channel. */
  public int bytes() {
    return bytes;
  }

  /** The channel at an index, counted in channels. */
  float get(ByteBuffer data, int index) {
    return switch (this) {
      case BYTE -> Byte.toUnsignedInt(data.get(index)) / 255f;
      case HALF -> Float.float16ToFloat(data.getShort(2 * index));
      case FLOAT -> data.getFloat(4 * index);
    };
  }

  /** Stores the nearest finite number that the format holds, and 0 for a NaN. */
  public void put(ByteBuffer data, int index, float number) {
    float known = Float.isNaN(number) ? 0 : number;
    switch (this) {
      case BYTE -> data.put(index, (byte) Math.round(Math.clamp(known, 0f, 1f) * 255));
      case HALF ->
          data.putShort(
              2 * index, Float.floatToFloat16(Math.clamp(known, -LARGEST_HALF, LARGEST_HALF)));
      case FLOAT -> data.putFloat(4 * index, Math.clamp(known, -Float.MAX_VALUE, Float.MAX_VALUE));
    }
  }
}
