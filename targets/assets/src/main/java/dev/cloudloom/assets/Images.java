package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes images with ImageIO, keeping its colour management away from the stored values. */
final class Images {
  private static final int LONGEST_SIDE = 16384;
  private static final int MOST_PIXELS = 4096 * 4096;

  private static final int PNG_DEPTH = 8;
  private static final int PNG_COLOR_TYPE = 9;
  private static final int PNG_GREY = 0;

  private static final int JPEG_PROFILE = 0xffe2;
  private static final int JPEG_FIRST_SEGMENT = 0xffc0;
  private static final int JPEG_SCAN = 0xffda;
  private static final int JPEG_FILL = 0xffff;

  private Images() {}

  static Texture png(String name, byte[] content) {
    // ImageIO skips the checksums, and would decode a changed byte to wrong pixels.
    Map<String, ByteBuffer> chunks = Png.chunks(content).orElseThrow(() -> damaged(name, "PNG"));
    Texture image = decode(name, "PNG", content);
    ByteBuffer header = chunks.get("IHDR");
    ByteBuffer clear = chunks.get("tRNS");
    if (header == null
        || header.get(PNG_COLOR_TYPE) != PNG_GREY
        || header.get(PNG_DEPTH) >= 8
        || clear == null
        || clear.limit() != 2) {
      return image;
    }
    // ImageIO misses the transparent value of a grey image with fewer than 8 bits.
    int grey = 0x010101 * eightBits(clear.getChar(0), (1 << header.get(PNG_DEPTH)) - 1);
    int[] argb =
        Arrays.stream(image.argb())
            .map(pixel -> (pixel & 0xffffff) == grey ? grey : pixel | 0xff000000)
            .toArray();
    return new Texture(image.width(), image.height(), 1, argb);
  }

  static Texture jpeg(String name, byte[] content) {
    return decode(name, "JPEG", withoutProfile(content));
  }

  private static Texture decode(String name, String format, byte[] content) {
    ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
    try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(content))) {
      reader.setInput(in, true, true);
      // A JPEG that is cut short only warns, and comes back with a grey lower half.
      reader.addIIOReadWarningListener(
          (_, warning) -> {
            if (warning.contains("Truncated") || warning.contains("premature end")) {
              throw damaged(name, format);
            }
          });
      checkSize(name, reader.getWidth(0), reader.getHeight(0));
      return storedValues(name, reader.read(0));
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The decoders meet malformed data with unchecked exceptions of many kinds.
      throw damaged(name, format);
    } finally {
      reader.dispose();
    }
  }

  private static void checkSize(String name, int width, int height) {
    if (width > LONGEST_SIDE || height > LONGEST_SIDE || width * height > MOST_PIXELS) {
      throw new InputException(
          name
              + ": the image is "
              + width
              + "x"
              + height
              + "; scale it down to at most "
              + LONGEST_SIDE
              + " pixels a side and as many in all as 4096x4096");
    }
  }

  /** Reads the raster itself: {@code getRGB} takes grey for linear light and brightens it. */
  private static Texture storedValues(String name, BufferedImage image) {
    ColorModel model = image.getColorModel();
    if (model.getColorSpace().getType() == ColorSpace.TYPE_CMYK) {
      throw new InputException(name + ": this is a CMYK image, made for print; save it as RGB");
    }
    int width = image.getWidth();
    int bands = image.getRaster().getNumBands();
    int largest = (1 << image.getSampleModel().getSampleSize(0)) - 1;
    int[] argb = new int[width * image.getHeight()];
    int[] row = new int[width * bands];
    for (int y = 0; y < image.getHeight(); y++) {
      image.getRaster().getPixels(0, y, width, 1, row);
      for (int x = 0; x < width; x++) {
        argb[y * width + x] =
            model instanceof IndexColorModel colors
                ? colors.getRGB(row[x])
                : pixel(row, x * bands, bands, largest);
      }
    }
    return new Texture(width, image.getHeight(), 1, argb);
  }

  /** Packs one to four samples: grey or RGB, then perhaps alpha. */
  private static int pixel(int[] samples, int at, int bands, int largest) {
    int step = bands < 3 ? 0 : 1;
    return Palettes.argb(
        eightBits(samples[at], largest),
        eightBits(samples[at + step], largest),
        eightBits(samples[at + 2 * step], largest),
        bands % 2 == 0 ? eightBits(samples[at + bands - 1], largest) : 255);
  }

  private static int eightBits(int sample, int largest) {
    return (sample * 255 + largest / 2) / largest;
  }

  /** Drops a JPEG's colour profile, which ImageIO would apply and cannot be told not to. */
  private static byte[] withoutProfile(byte[] jpeg) {
    var kept = new ByteArrayOutputStream();
    ByteBuffer bytes = ByteBuffer.wrap(jpeg);
    int at = 2;
    kept.write(jpeg, 0, at);
    while (at + 4 <= jpeg.length) {
      int marker = bytes.getChar(at);
      int length = marker == JPEG_FILL ? 1 : 2 + bytes.getChar(at + 2);
      if (marker < JPEG_FIRST_SEGMENT || marker == JPEG_SCAN || length > jpeg.length - at) {
        break;
      }
      if (marker != JPEG_PROFILE) {
        kept.write(jpeg, at, length);
      }
      at += length;
    }
    kept.write(jpeg, at, jpeg.length - at);
    return kept.toByteArray();
  }

  private static InputException damaged(String name, String format) {
    return new InputException(
        name + ": this " + format + " image is damaged or cut short; save or download it again");
  }
}
