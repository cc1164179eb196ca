package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;

/** Reads Microsoft's RIFF {@code .pal} and Adobe's {@code .ase}. */
final class BinaryPalettes {
  private static final int HEADER = 12;
  private static final int ADOBE_COLOR_BLOCK = 1;

  private BinaryPalettes() {}

  static Texture riff(String name, byte[] content) {
    ByteBuffer file = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    var colors = new ArrayList<Integer>();
    try {
      skip(file, HEADER);
      while (!tag(file).equals("data")) {
        long length = Integer.toUnsignedLong(file.getInt());
        skip(file, length + length % 2);
      }
      skip(file, 6); // the chunk's length and the palette's version
      for (int left = file.getChar(); left > 0; left--) {
        // The fourth byte holds flags, not alpha.
        colors.add(0xff000000 | (Integer.reverseBytes(file.getInt()) >>> 8));
      }
    } catch (BufferUnderflowException e) {
      throw cutShort(name);
    }
    return Palettes.ofRow(name, colors);
  }

  static Texture adobe(String name, byte[] content) {
    ByteBuffer file = ByteBuffer.wrap(content);
    var colors = new ArrayList<Integer>();
    try {
      skip(file, 8); // the signature and the version
      for (int left = file.getInt(); left > 0; left--) {
        int type = file.getChar();
        long length = Integer.toUnsignedLong(file.getInt());
        if (type == ADOBE_COLOR_BLOCK) {
          colors.add(adobeColor(name, file.slice()));
        }
        skip(file, length);
      }
    } catch (BufferUnderflowException e) {
      throw cutShort(name);
    }
    return Palettes.ofRow(name, colors);
  }

  private static int adobeColor(String name, ByteBuffer block) {
    skip(block, 2L * block.getChar()); // the swatch's name, in UTF-16
    return switch (tag(block)) {
      case "RGB " -> Palettes.argb(channel(block), channel(block), channel(block), 255);
      case "Gray" -> 0xff000000 | (0x010101 * channel(block));
      default ->
          throw new InputException(
              name
                  + ": this palette has CMYK or Lab swatches; convert them to RGB and save it again");
    };
  }

  private static int channel(ByteBuffer block) {
    return Math.clamp(Math.round(block.getFloat() * 255), 0, 255);
  }

  private static String tag(ByteBuffer file) {
    byte[] tag = new byte[4];
    file.get(tag);
    return new String(tag, StandardCharsets.US_ASCII);
  }

  private static void skip(ByteBuffer file, long count) {
    if (count > file.remaining()) {
      throw new BufferUnderflowException();
    }
    file.position(file.position() + (int) count);
  }

  private static InputException cutShort(String name) {
    return new InputException(
        name + ": this palette is damaged or cut short; save or download it again");
  }
}
