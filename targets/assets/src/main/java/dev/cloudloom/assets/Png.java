package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.Texture;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes 8-bit RGBA PNG files; equal pixels give equal bytes. ImageIO would do, but starting AWT
 * takes longer than writing a frame.
 */
public final class Png {
  private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  private static final int CHUNK_OVERHEAD = 12;
  private static final byte TRUECOLOR_WITH_ALPHA = 6;
  private static final byte SUBTRACT_LEFT = 1;

  private Png() {}

  /** A 3D texture's slices are stacked from the top of the image down. */
  public static byte[] encode(Texture texture) {
    return encode(texture.width(), texture.height() * texture.depth(), texture.argb());
  }

  /** Encodes ARGB pixels with straight alpha, row after row from the top. */
  public static byte[] encode(int width, int height, int[] argb) {
    var file = new ByteArrayOutputStream();
    file.writeBytes(SIGNATURE);
    ByteBuffer header =
        ByteBuffer.allocate(13)
            .putInt(width)
            .putInt(height)
            .put((byte) 8)
            .put(TRUECOLOR_WITH_ALPHA);
    file.writeBytes(chunk("IHDR", header.array()));
    file.writeBytes(chunk("IDAT", compressedRows(width, height, argb)));
    file.writeBytes(chunk("IEND", new byte[0]));
    return file.toByteArray();
  }

  /** Whether a file reaches its last chunk, with every checksum right on the way. */
  static boolean isIntact(byte[] file) {
    if (file.length < SIGNATURE.length
        || !Arrays.equals(file, 0, SIGNATURE.length, SIGNATURE, 0, SIGNATURE.length)) {
      return false;
    }
    ByteBuffer bytes = ByteBuffer.wrap(file);
    for (int at = SIGNATURE.length; file.length - at >= CHUNK_OVERHEAD; ) {
      int length = bytes.getInt(at);
      if (length < 0
          || length > file.length - at - CHUNK_OVERHEAD
          || bytes.getInt(at + 8 + length) != checksum(file, at, length)) {
        return false;
      }
      if (new String(file, at + 4, 4, StandardCharsets.US_ASCII).equals("IEND")) {
        return true;
      }
      at += length + CHUNK_OVERHEAD;
    }
    return false;
  }

  static byte[] chunk(String type, byte[] data) {
    ByteBuffer chunk = ByteBuffer.allocate(data.length + CHUNK_OVERHEAD);
    chunk.putInt(data.length).put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
    return chunk.putInt(checksum(chunk.array(), 0, data.length)).array();
  }

  /** A chunk's checksum covers its type and its data. */
  private static int checksum(byte[] bytes, int chunkStart, int dataLength) {
    var crc = new CRC32();
    crc.update(bytes, chunkStart + 4, dataLength + 4);
    return (int) crc.getValue();
  }

  private static byte[] compressedRows(int width, int height, int[] argb) {
    var compressed = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 << 16];
    byte[] row = new byte[1 + 4 * width];
    row[0] = SUBTRACT_LEFT;
    try (var deflater = new Deflater()) {
      for (int y = 0; y < height; y++) {
        int left = 0;
        for (int x = 0; x < width; x++) {
          int pixel = argb[y * width + x];
          row[4 * x + 1] = (byte) ((pixel >> 16) - (left >> 16));
          row[4 * x + 2] = (byte) ((pixel >> 8) - (left >> 8));
          row[4 * x + 3] = (byte) (pixel - left);
          row[4 * x + 4] = (byte) ((pixel >> 24) - (left >> 24));
          left = pixel;
        }
        deflater.setInput(row);
        while (!deflater.needsInput()) {
          compressed.write(buffer, 0, deflater.deflate(buffer));
        }
      }
      deflater.finish();
      while (!deflater.finished()) {
        compressed.write(buffer, 0, deflater.deflate(buffer));
      }
    }
    return compressed.toByteArray();
  }
}
