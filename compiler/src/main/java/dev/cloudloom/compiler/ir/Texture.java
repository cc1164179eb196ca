package dev.cloudloom.compiler.ir;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pixels as stored: 8-bit ARGB with straight alpha, row after row from the top, slice by slice. */
public final class Texture implements Setting {
  public static final Texture WHITE = new Texture(1, 1, 1, new int[] {-1});

  private final int width;
  private final int height;
  private final int depth;
  private final @Nullable Object recipe;
  private final Supplier<int[]> source;

  /** Read without a lock, which the final fields of what it holds make safe. */
  private @Nullable Pixels pixels;

  private @Nullable Pixels levels;

  private static final class Pixels {
    final int[] argb;
    final int channels;

    Pixels(int[] argb) {
      int used = 0;
      for (int pixel : argb) {
        used |= pixel ^ 0xff000000;
      }
      this.argb = argb;
      this.channels = (used & 0xff00ffff) == 0 ? 1 : (used & 0xff0000ff) == 0 ? 2 : 4;
    }
  }

  /** A 2D texture has a depth of 1. */
  public Texture(int width, int height, int depth, int[] argb) {
    if (width < 1 || height < 1 || depth < 1 || (long) width * height * depth != argb.length) {
      throw new IllegalArgumentException(
          argb.length + " pixels for " + width + "x" + height + "x" + depth);
    }
    int[] copy = argb.clone();
    this(width, height, depth, null, () -> copy);
  }

  private Texture(
      int width, int height, int depth, @Nullable Object recipe, Supplier<int[]> source) {
    this.width = width;
    this.height = height;
    this.depth = depth;
    this.recipe = recipe;
    this.source = source;
  }

  /**
   * A texture whose pixels are computed when they are first read. Comparing it reads none: it is
   * equal to those of an equal recipe, and to no other.
   */
  public static Texture computed(
      int width, int height, int depth, Object recipe, Supplier<int[]> pixels) {
    return new Texture(width, height, depth, recipe, pixels);
  }

  private Pixels pixels() {
    Pixels known = pixels;
    return known != null ? known : compute();
  }

  private synchronized Pixels compute() {
    if (pixels == null) {
      pixels = new Pixels(source.get());
    }
    return pixels;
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

  /** The pixel at {@code (z * height + y) * width + x}. Past the last lie the {@link Mipmaps}. */
  public int argb(int offset) {
    int[] argb = pixels().argb;
    return offset < argb.length ? argb[offset] : levels().argb[offset];
  }

  private Pixels levels() {
    Pixels known = levels;
    if (known == null) {
      known = new Pixels(Mipmaps.of(width, height, pixels().argb));
      levels = known;
    }
    return known;
  }

  /** Whether its pixels are computed, and so are in no file. */
  public boolean isComputed() {
    return recipe != null;
  }

  /** A copy of all the pixels. */
  public int[] argb() {
    return pixels().argb.clone();
  }

  /**
   * How many of red, green, blue and alpha need storing: 1, 2 or 4. The rest are those of opaque
   * black, which is how a GPU fills out the formats R8 and RG8.
   */
  public int channels() {
    return pixels().channels;
  }

  /** A run of slices, with a byte for each of a pixel's {@link #channels}, red first. */
  public byte[] bytes(int firstSlice, int slices) {
    return bytesAt(firstSlice * width * height, slices * width * height);
  }

  /** The same for a flat image and then each of its mipmaps. */
  public byte[] bytesOfLevels() {
    var bytes = new ByteArrayOutputStream();
    for (int level = 0; level < levelCount(); level++) {
      int count = Mipmaps.side(width, level) * Mipmaps.side(height, level);
      bytes.writeBytes(bytesAt(Mipmaps.start(width * height, level), count));
    }
    return bytes.toByteArray();
  }

  /** How many levels a flat image has with its mipmaps. */
  public int levelCount() {
    return Mipmaps.count(width, height);
  }

  /** One of those, where 0 is the image itself. */
  public Texture level(int level) {
    int columns = Mipmaps.side(width, level);
    int rows = Mipmaps.side(height, level);
    int start = Mipmaps.start(width * height, level);
    return new Texture(
        columns, rows, 1, Arrays.copyOfRange(levels().argb, start, start + columns * rows));
  }

  private byte[] bytesAt(int start, int count) {
    int channels = channels();
    int[] argb = start < pixels().argb.length ? pixels().argb : levels().argb;
    byte[] bytes = new byte[count * channels];
    for (int channel = 0; channel < channels; channel++) {
      int shift = channel == 3 ? 24 : 16 - Byte.SIZE * channel;
      for (int i = 0; i < count; i++) {
        bytes[i * channels + channel] = (byte) (argb[start + i] >> shift);
      }
    }
    return bytes;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Texture that
        && width == that.width
        && height == that.height
        && Objects.equals(recipe, that.recipe)
        && (recipe != null || Arrays.equals(pixels().argb, that.pixels().argb));
  }

  @Override
  public int hashCode() {
    return Objects.hash(width, height, depth);
  }

  @Override
  public String toString() {
    return "texture " + width + "x" + height + "x" + depth;
  }
}
