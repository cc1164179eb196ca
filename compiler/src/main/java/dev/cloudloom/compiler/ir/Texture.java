package dev.cloudloom.compiler.ir;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An image's pixels, laid out as a GPU takes them: row after row from the top, slice by slice, red
 * first, little-endian, with straight alpha. A 2D texture has a depth of 1. Immutable.
 */
public final class Texture implements Setting {
  public static final Texture WHITE = new Texture(1, 1, 1, new int[] {-1});

  private static final int OPAQUE_BLACK = 0xff000000;

  private final int width;
  private final int height;
  private final int depth;
  private final ImageFormat format;
  private final int channels;
  private final ByteBuffer data;

  /** Made on first use. Read without a lock, which its own final fields make safe. */
  private @Nullable Texture mipmaps;

  /**
   * Takes the bytes as they are, so the caller must not change them afterwards.
   *
   * @param channels see {@link #channels}
   */
  public Texture(int width, int height, int depth, ImageFormat format, int channels, byte[] bytes) {
    if (Math.min(width, Math.min(height, depth)) < 1
        || (channels != 1 && channels != 2 && channels != 4)
        || (long) width * height * depth * channels * format.bytes() != bytes.length) {
      throw new IllegalArgumentException(
          bytes.length + " bytes for " + width + "x" + height + "x" + depth);
    }
    this.width = width;
    this.height = height;
    this.depth = depth;
    this.format = format;
    this.channels = channels;
    this.data = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** An 8-bit texture, which stores only the channels that it uses. */
  public Texture(int width, int height, int depth, int[] argb) {
    int used = 0;
    for (int pixel : argb) {
      used |= pixel ^ OPAQUE_BLACK;
    }
    int channels = (used & 0xff00ffff) == 0 ? 1 : (used & 0xff0000ff) == 0 ? 2 : 4;
    byte[] bytes = new byte[argb.length * channels];
    for (int i = 0, at = 0; i < argb.length; i++) {
      int pixel = argb[i];
      bytes[at++] = (byte) (pixel >> 16);
      if (channels > 1) {
        bytes[at++] = (byte) (pixel >> 8);
      }
      if (channels > 2) {
        bytes[at++] = (byte) pixel;
        bytes[at++] = (byte) (pixel >> 24);
      }
    }
    this(width, height, depth, ImageFormat.BYTE, channels, bytes);
  }

  /** How many channels store a float or a vector. Few GPUs have formats of three. */
  public static int channelsFor(Type type) {
    return type.length() == 3 ? 4 : type.length();
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  public int depth() {
    return depth;
  }

  public int pixelCount() {
    return width * height * depth;
  }

  public ImageFormat format() {
    return format;
  }

  /**
   * How many of red, green, blue and alpha are stored: 1, 2 or 4. The rest are those of opaque
   * black, which is how a GPU fills out the formats R and RG.
   */
  public int channels() {
    return channels;
  }

  /** This texture in another format, with each number clamped and rounded to it. */
  public Texture convertedTo(ImageFormat other) {
    if (other == format) {
      return this;
    }
    int count = pixelCount() * channels;
    var converted =
        new Texture(width, height, depth, other, channels, new byte[count * other.bytes()]);
    for (int i = 0; i < count; i++) {
      other.put(converted.data, i, format.get(data, i));
    }
    return converted;
  }

  /** This image as a 3D texture, whose slices are stacked in it from the top down. */
  public Texture cutInto(int slices) {
    return new Texture(width, height * depth / slices, slices, format, channels, data.array());
  }

  /** An 8-bit texture's pixel at {@code (z * height + y) * width + x}. */
  public int argb(int pixel) {
    if (format != ImageFormat.BYTE) {
      throw new IllegalStateException("a " + this + " has no 8-bit pixels");
    }
    byte[] bytes = data.array();
    return switch (channels) {
      case 1 -> OPAQUE_BLACK | (bytes[pixel] & 255) << 16;
      case 2 -> OPAQUE_BLACK | (bytes[2 * pixel] & 255) << 16 | (bytes[2 * pixel + 1] & 255) << 8;
      default -> Integer.rotateRight(Integer.reverseBytes(data.getInt(4 * pixel)), Byte.SIZE);
    };
  }

  /** A copy of all of an 8-bit texture's pixels. */
  public int[] argb() {
    int[] argb = new int[pixelCount()];
    for (int i = 0; i < argb.length; i++) {
      argb[i] = argb(i);
    }
    return argb;
  }

  /** One of a pixel's red, green, blue and alpha. */
  public float number(int pixel, int channel) {
    return channel < channels ? format.get(data, pixel * channels + channel) : channel == 3 ? 1 : 0;
  }

  /** A copy of all the pixels, as four numbers each. */
  public float[] rgba() {
    float[] rgba = new float[4 * pixelCount()];
    for (int i = 0; i < rgba.length; i++) {
      rgba[i] = number(i / 4, i % 4);
    }
    return rgba;
  }

  /** The bits that {@link Op#FETCH} gives. Past the last pixel lie the {@link Mipmaps}. */
  public int fetch(int offset) {
    int pixel = format == ImageFormat.BYTE ? offset : offset / 4;
    Texture source = pixel < pixelCount() ? this : mipmaps();
    return format == ImageFormat.BYTE
        ? source.argb(pixel)
        : Float.floatToRawIntBits(source.number(pixel, offset % 4));
  }

  /** A copy of the stored bytes of a run of slices. */
  public byte[] bytes(int firstSlice, int slices) {
    return bytesOf(firstSlice * width * height, slices * width * height);
  }

  /** The stored bytes of the image and then of each of its mipmaps. */
  public byte[] bytesOfLevels() {
    ByteBuffer all = ByteBuffer.allocate(2 * data.capacity());
    for (int level = 0; level < levelCount(); level++) {
      all.put(level(level).data.array());
    }
    return Arrays.copyOf(all.array(), all.position());
  }

  /** How many levels it has with its mipmaps. */
  public int levelCount() {
    return Mipmaps.count(this);
  }

  /** One of those levels, where 0 is the image itself. */
  public Texture level(int level) {
    int columns = Mipmaps.side(width, level);
    int rows = Mipmaps.side(height, level);
    int slices = Mipmaps.side(depth, level);
    byte[] bytes = mipmaps().bytesOf(Mipmaps.start(pixelCount(), level), columns * rows * slices);
    return new Texture(columns, rows, slices, format, channels, bytes);
  }

  private Texture mipmaps() {
    Texture known = mipmaps;
    if (known == null) {
      byte[] levels = Mipmaps.of(this, data.array());
      known = new Texture(width, height, 2 * depth, format, channels, levels);
      mipmaps = known;
    }
    return known;
  }

  private byte[] bytesOf(int firstPixel, int pixels) {
    int size = channels * format.bytes();
    return Arrays.copyOfRange(data.array(), firstPixel * size, (firstPixel + pixels) * size);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Texture that
        && width == that.width
        && height == that.height
        && format == that.format
        && channels == that.channels
        && Arrays.equals(data.array(), that.data.array());
  }

  @Override
  public int hashCode() {
    return Objects.hash(width, height, depth);
  }

  @Override
  public String toString() {
    String kind =
        switch (format) {
          case BYTE -> "";
          case HALF -> "half-float ";
          case FLOAT -> "float ";
        };
    return kind + "texture " + width + "x" + height + "x" + depth;
  }
}
