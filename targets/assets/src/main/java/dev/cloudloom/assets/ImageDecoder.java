package dev.cloudloom.assets;

import com.twelvemonkeys.imageio.plugins.tga.TGAImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes 8-bit images to their stored values, upright, with no colour management. */
final class ImageDecoder {
  private static final int LONGEST_SIDE = 16384;
  static final int MOST_PIXELS = 4096 * 4096;

  private static final int PNG_COLOR_TYPE = 9;
  private static final int PNG_GREY = 0;

  /** Where the data starts in an EXIF segment: after a marker, a length and "Exif\0\0". */
  private static final int EXIF_START = 10;

  private static final int EXIF_NAME = 0x45786966;
  private static final int JPEG_EXIF = 0xffe1;
  private static final int JPEG_PROFILE = 0xffe2;
  private static final int JPEG_FIRST_SEGMENT = 0xffc0;
  private static final int JPEG_SCAN = 0xffda;
  private static final int JPEG_FILL = 0xffff;

  /** The bytes of a TGA file's footer, which is optional. */
  private static final int TGA_FOOTER = 26;

  /** Those of its header. The first says how many more a description takes. */
  private static final int TGA_HEADER = 18;

  /** A camera's largest pictures have 200 million pixels. */
  private static final long MOST_PHOTOGRAPHED = 256_000_000;

  /** A photograph keeps between this many pixels a side and twice as many. */
  private static final int KEPT_SIDE = 1280;

  /** What an image is decoded for. */
  enum Purpose {
    TEXTURE,
    /** Its pixels may be thinned out, and a JPEG's colour profile is applied. */
    PHOTOGRAPH
  }

  private ImageDecoder() {}

  static Texture png(String name, byte[] content) {
    return png(name, content, Purpose.TEXTURE);
  }

  static Texture png(String name, byte[] content, Purpose purpose) {
    // ImageIO skips the checksums, and would decode a changed byte to wrong pixels.
    Map<String, ByteBuffer> chunks = Png.chunks(content).orElseThrow(() -> damaged(name, "PNG"));
    ByteBuffer exif = chunks.get("eXIf");
    Texture image =
        decode(
            name,
            "PNG",
            content,
            exif == null ? Orientation.UPRIGHT : Orientation.ofExif(exif),
            purpose);
    ByteBuffer header = chunks.get("IHDR");
    ByteBuffer clear = chunks.get("tRNS");
    if (header == null
        || header.get(PNG_COLOR_TYPE) != PNG_GREY
        || header.get(Png.BIT_DEPTH) >= 8
        || clear == null
        || clear.limit() != 2) {
      return image;
    }
    // ImageIO misses the transparent value of a grey image with fewer than 8 bits.
    int grey = 0x010101 * eightBits(clear.getChar(0), header.get(Png.BIT_DEPTH));
    int[] argb =
        Arrays.stream(image.argb())
            .map(pixel -> (pixel & 0xffffff) == grey ? grey : pixel | 0xff000000)
            .toArray();
    return new Texture(image.width(), image.height(), 1, argb);
  }

  static Texture jpeg(String name, byte[] content, Purpose purpose) {
    List<ByteBuffer> parts = jpegParts(content);
    Orientation orientation =
        parts.stream()
            .filter(ImageDecoder::isExif)
            .map(part -> Orientation.ofExif(part.slice(EXIF_START, part.limit() - EXIF_START)))
            .findFirst()
            .orElse(Orientation.UPRIGHT);
    // ImageIO would apply a colour profile, and cannot be told not to.
    ByteBuffer kept = ByteBuffer.allocate(content.length);
    parts.stream()
        .filter(part -> purpose == Purpose.PHOTOGRAPH || !hasMarker(part, JPEG_PROFILE))
        .forEach(kept::put);
    return decode(name, "JPEG", Arrays.copyOf(kept.array(), kept.position()), orientation, purpose);
  }

  /** The reader fails on a file with no room for a footer, so a tiny one is padded. */
  static Texture tga(String name, byte[] content) {
    if (content.length < TGA_HEADER
        || content.length >= TGA_HEADER + Byte.toUnsignedInt(content[0]) + TGA_FOOTER) {
      return plain(name, "TGA", content);
    }
    byte[] padded = Arrays.copyOf(content, content.length + TGA_FOOTER);
    Texture image = plain(name, "TGA", padded);
    // In a file that is cut short, the padding would pass for pixels.
    Arrays.fill(padded, content.length, padded.length, (byte) -1);
    if (!Arrays.equals(image.argb(), plain(name, "TGA", padded).argb())) {
      throw damaged(name, "TGA");
    }
    return image;
  }

  /** An image of a format that needs nothing but its reader. */
  static Texture plain(String name, String format, byte[] content) {
    return decode(name, format, content, Orientation.UPRIGHT, Purpose.TEXTURE);
  }

  private static Texture decode(
      String name, String format, byte[] content, Orientation orientation, Purpose purpose) {
    ImageReader reader = reader(format);
    try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(content))) {
      reader.setInput(in, true, true);
      // A JPEG that is cut short only warns, and comes back with a grey lower half.
      reader.addIIOReadWarningListener(
          (_, warning) -> {
            if (warning.contains("Truncated") || warning.contains("premature end")) {
              throw damaged(name, format);
            }
          });
      ImageReadParam part = reader.getDefaultReadParam();
      if (purpose == Purpose.TEXTURE) {
        checkSize(name, reader.getWidth(0), reader.getHeight(0));
      } else {
        int step = thinning(name, reader.getWidth(0), reader.getHeight(0));
        part.setSourceSubsampling(step, step, 0, 0);
      }
      return storedValues(name, reader.read(0, part), orientation);
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The decoders meet malformed data with unchecked exceptions of many kinds.
      throw damaged(name, format);
    } finally {
      reader.dispose();
    }
  }

  /** ImageIO would look for plug-ins in a class loader that a Maven build's are not in. */
  private static ImageReader reader(String format) {
    try {
      return switch (format) {
        case "TGA" -> new TGAImageReaderSpi().createReaderInstance();
        case "WebP" -> new WebPImageReaderSpi().createReaderInstance();
        default -> ImageIO.getImageReadersByFormatName(format).next();
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Of how many pixels each way a photograph keeps one. */
  private static int thinning(String name, int width, int height) {
    if ((long) width * height > MOST_PHOTOGRAPHED || Math.max(width, height) > 4 * LONGEST_SIDE) {
      throw new InputException(
          name
              + ": the picture is "
              + width
              + "x"
              + height
              + "; scale it down to at most 256 million pixels, and 65536 a side");
    }
    return Math.max(1, Math.max(width, height) / KEPT_SIDE);
  }

  static void checkSize(String name, int width, int height) {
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
  private static Texture storedValues(String name, BufferedImage image, Orientation orientation) {
    ColorModel model = image.getColorModel();
    if (model.getColorSpace().getType() == ColorSpace.TYPE_CMYK) {
      throw new InputException(name + ": this is a CMYK image, made for print; save it as RGB");
    }
    int width = image.getWidth();
    int height = image.getHeight();
    int bands = image.getRaster().getNumBands();
    int[] bits = image.getSampleModel().getSampleSize();
    int[] argb = new int[width * height];
    int[] row = new int[width * bands];
    for (int y = 0; y < height; y++) {
      image.getRaster().getPixels(0, y, width, 1, row);
      for (int x = 0; x < width; x++) {
        argb[orientation.place(x, y, width, height)] =
            model instanceof IndexColorModel colors
                ? colors.getRGB(row[x])
                : pixel(row, x * bands, bits);
      }
    }
    return new Texture(
        orientation.width(width, height), orientation.height(width, height), 1, argb);
  }

  /** Packs one to four samples: grey or RGB, then perhaps alpha. */
  private static int pixel(int[] samples, int at, int[] bits) {
    int bands = bits.length;
    int step = bands < 3 ? 0 : 1;
    return Palettes.argb(
        eightBits(samples[at], bits[0]),
        eightBits(samples[at + step], bits[step]),
        eightBits(samples[at + 2 * step], bits[2 * step]),
        bands % 2 == 0 ? eightBits(samples[at + bands - 1], bits[bands - 1]) : 255);
  }

  private static int eightBits(int sample, int bits) {
    int largest = (1 << bits) - 1;
    return bits == Byte.SIZE ? sample : (sample * 255 + largest / 2) / largest;
  }

  /** A JPEG file cut into its signature, each segment before the pixels, and all the rest. */
  private static List<ByteBuffer> jpegParts(byte[] jpeg) {
    ByteBuffer bytes = ByteBuffer.wrap(jpeg);
    int at = 2;
    List<ByteBuffer> parts = new ArrayList<>(List.of(bytes.slice(0, at)));
    while (at + 4 <= jpeg.length) {
      int marker = bytes.getChar(at);
      int length = marker == JPEG_FILL ? 1 : 2 + bytes.getChar(at + 2);
      if (marker < JPEG_FIRST_SEGMENT || marker == JPEG_SCAN || length > jpeg.length - at) {
        break;
      }
      parts.add(bytes.slice(at, length));
      at += length;
    }
    parts.add(bytes.slice(at, jpeg.length - at));
    return parts;
  }

  private static boolean hasMarker(ByteBuffer part, int marker) {
    return part.limit() >= 2 && part.getChar(0) == marker;
  }

  private static boolean isExif(ByteBuffer part) {
    return hasMarker(part, JPEG_EXIF) && part.limit() > EXIF_START && part.getInt(4) == EXIF_NAME;
  }

  static InputException damaged(String name, String format) {
    return new InputException(
        name + ": this " + format + " image is damaged or cut short; save or download it again");
  }
}
