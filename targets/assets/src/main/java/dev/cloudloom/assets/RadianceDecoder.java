package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Radiance {@code .hdr} files, in any orientation, with or without run-length encoding. */
final class RadianceDecoder {
  /** The axis along which rows follow each other, then the axis along a row. Y points up. */
  private static final Pattern RESOLUTION =
      Pattern.compile("([-+])([XY]) +(\\d{1,9}) +([-+])(?!\\2)[XY] +(\\d{1,9})");

  /** In a channel's encoding, a count above this starts a run of one value. */
  private static final int RUN = 128;

  /** The mantissas of a pixel that repeats the one before it, in the format's first encoding. */
  private static final int REPEAT = 0x010101;

  private final String name;
  private final ByteBuffer in;

  private RadianceDecoder(String name, byte[] content) {
    this.name = name;
    this.in = ByteBuffer.wrap(content);
  }

  /** A half-float texture, or a float one if some pixel is too bright for that. */
  static Texture decode(String name, byte[] content) {
    try {
      return new RadianceDecoder(name, content).image();
    } catch (BufferUnderflowException _) {
      throw ImageDecoder.damaged(name, "Radiance");
    }
  }

  private Texture image() {
    for (String line = line(); !line.isEmpty(); line = line()) {
      if (line.startsWith("FORMAT=") && line.endsWith("xyze")) {
        throw new InputException(name + ": this Radiance image holds XYZ colours; save it as RGB");
      }
    }
    Matcher size = RESOLUTION.matcher(line());
    require(size.matches());
    int rows = Integer.parseInt(size.group(3));
    int columns = Integer.parseInt(size.group(5));
    boolean transposed = size.group(2).equals("X");
    var orientation =
        new Orientation(
            transposed,
            size.group(transposed ? 1 : 4).equals("-"),
            size.group(transposed ? 4 : 1).equals("+"));
    int width = orientation.width(columns, rows);
    int height = orientation.height(columns, rows);
    require(width > 0 && height > 0);
    ImageDecoder.checkSize(name, width, height);

    int[] pixels = new int[width * height];
    for (int y = 0; y < rows; y++) {
      int[] row = hasChannelRuns(columns) ? channelRuns(columns) : wholePixels(columns);
      for (int x = 0; x < columns; x++) {
        pixels[orientation.place(x, y, columns, rows)] = row[x];
      }
    }
    return texture(width, height, pixels);
  }

  private String line() {
    var line = new StringBuilder();
    for (int c = next(); c != '\n'; c = next()) {
      line.append((char) c);
    }
    return line.toString().strip();
  }

  /** Such a row starts with two 2s and its length, which no normalised pixel does. */
  private boolean hasChannelRuns(int columns) {
    return columns >= 8 && in.remaining() >= 4 && in.getInt(in.position()) >>> 15 == 0x0202 << 1;
  }

  /** A row that holds all its red, then green, blue and exponents, each as runs and literals. */
  private int[] channelRuns(int columns) {
    require((in.getInt() & 0xffff) == columns);
    int[] row = new int[columns];
    for (int shift = 24; shift >= 0; shift -= Byte.SIZE) {
      for (int x = 0; x < columns; ) {
        int code = next();
        int end = x + (code > RUN ? code - RUN : code);
        require(end > x && end <= columns);
        int repeated = code > RUN ? next() : 0;
        while (x < end) {
          row[x++] |= (code > RUN ? repeated : next()) << shift;
        }
      }
    }
    return row;
  }

  /** A row of plain pixels and repeats. Each repeat in a row gives a higher byte of the count. */
  private int[] wholePixels(int columns) {
    int[] row = new int[columns];
    for (int x = 0, shift = 0; x < columns; ) {
      int pixel = in.getInt();
      if (pixel >>> Byte.SIZE == REPEAT && x > 0) {
        int count = (pixel & 255) << shift;
        require(shift <= Byte.SIZE && count <= columns - x);
        Arrays.fill(row, x, x + count, row[x - 1]);
        x += count;
        shift += Byte.SIZE;
      } else {
        row[x++] = pixel;
        shift = 0;
      }
    }
    return row;
  }

  private static Texture texture(int width, int height, int[] rgbe) {
    boolean bright =
        Arrays.stream(rgbe)
            .anyMatch(
                pixel ->
                    Math.max(channel(pixel, 0), Math.max(channel(pixel, 1), channel(pixel, 2)))
                        > ImageFormat.LARGEST_HALF);
    ImageFormat format = bright ? ImageFormat.FLOAT : ImageFormat.HALF;
    ByteBuffer out =
        ByteBuffer.allocate(4 * rgbe.length * format.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < 4 * rgbe.length; i++) {
      format.put(out, i, i % 4 == 3 ? 1 : channel(rgbe[i / 4], i % 4));
    }
    return new Texture(width, height, 1, format, 4, out.array());
  }

  private static float channel(int rgbe, int channel) {
    int exponent = rgbe & 255;
    float mantissa = (rgbe >>> (24 - Byte.SIZE * channel)) & 255;
    return exponent == 0 ? 0 : Math.scalb(mantissa, exponent - Radiance.BIAS);
  }

  private int next() {
    return Byte.toUnsignedInt(in.get());
  }

  private void require(boolean sound) {
    if (!sound) {
      throw ImageDecoder.damaged(name, "Radiance");
    }
  }
}
