package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.program.Assets;
import dev.cloudloom.grammar.CommonMistakes;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.Source;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Decodes images, and palettes as paint programs save them. */
public final class AssetFiles implements Assets {
  private static final String PALETTES =
      "a palette is a .png, .gpl, .pal, .ase, .hex or Paint.NET .txt file";

  private static final String TEXTURES =
      "a texture is a PNG, JPEG, WebP, TGA, BMP, SVG or Radiance .hdr image";

  private static final int LONGEST_TEXT = 1 << 20;

  /** By name. The editor and {@code --watch} read a graph's images at every compile. */
  private final Map<String, SoftReference<DecodedFile>> decoded = new ConcurrentHashMap<>();

  private record DecodedFile(ByteBuffer content, Texture image) {}

  /** Decodes a file only if its bytes differ from the last of that name. */
  @Override
  public Texture image(String name, byte[] content) {
    SoftReference<DecodedFile> kept = decoded.get(name);
    DecodedFile file = kept == null ? null : kept.get();
    if (file == null || !file.content().equals(ByteBuffer.wrap(content))) {
      file = new DecodedFile(ByteBuffer.wrap(content.clone()), decode(name, content));
      decoded.put(name, new SoftReference<>(file));
    }
    return file.image();
  }

  private static Texture decode(String name, byte[] content) {
    FileType format = FileType.of(content);
    return switch (format) {
      case PNG -> ImageDecoder.png(name, content);
      case JPEG -> ImageDecoder.jpeg(name, content, ImageDecoder.Purpose.TEXTURE);
      case RADIANCE -> RadianceDecoder.decode(name, content);
      case BMP -> ImageDecoder.plain(name, "BMP", content);
      case WEBP -> ImageDecoder.plain(name, "WebP", content);
      case MARKUP -> drawing(name, content, 1);
      case OPEN_EXR -> throw wrongKind(name, format, "save it as a Radiance .hdr image");
      default -> {
        // A TGA file has no signature.
        if (format != FileType.UNKNOWN || !name.toLowerCase(Locale.ROOT).endsWith(".tga")) {
          throw wrongKind(name, format, TEXTURES);
        }
        yield ImageDecoder.tga(name, content);
      }
    };
  }

  /** An SVG file, drawn at a multiple of its own size. */
  public static Texture drawing(String name, byte[] content, double scale) {
    if (!name.toLowerCase(Locale.ROOT).endsWith(".svg")
        || FileType.of(content) != FileType.MARKUP) {
      throw wrongKind(name, FileType.of(content), TEXTURES);
    }
    return SvgRasteriser.draw(name, content, scale);
  }

  /**
   * A photograph or painting to look at, which may be far larger than a texture. It is upright and
   * in sRGB, and a large one has only every so many pixels.
   */
  public static Texture photograph(String name, byte[] content) {
    FileType format = FileType.of(content);
    return switch (format) {
      case PNG -> ImageDecoder.png(name, content, ImageDecoder.Purpose.PHOTOGRAPH);
      case JPEG -> ImageDecoder.jpeg(name, content, ImageDecoder.Purpose.PHOTOGRAPH);
      default -> throw wrongKind(name, format, "save the picture as a PNG or JPEG image");
    };
  }

  /** At most so many opaque colours that best stand for some pixels, in no order. */
  public static int[] mainColors(int[] argb, int most) {
    return Arrays.stream(Quantizer.index(argb, most).palette).filter(color -> color != 0).toArray();
  }

  @Override
  public Texture palette(String name, byte[] content) {
    FileType format = FileType.of(content);
    String lower = name.toLowerCase(Locale.ROOT);
    Texture palette =
        switch (format) {
          case PNG -> SwatchGrid.read(name, ImageDecoder.png(name, content));
          case JPEG ->
              throw new InputException(
                  name + ": a JPEG image does not keep exact colours; " + PALETTES);
          case GIMP_PALETTE -> TextPalettes.gimp(text(name, content));
          case JASC_PALETTE -> TextPalettes.jasc(text(name, content));
          case RIFF_PALETTE -> BinaryPalettes.riff(name, content);
          case ADOBE_SWATCHES -> BinaryPalettes.adobe(name, content);
          case UTF_16 -> throw wrongKind(name, format, "save it as UTF-8");
          // Lists of hex colours have no signature, and only the extension says where alpha goes.
          case UNKNOWN -> {
            if (!lower.endsWith(".hex") && !lower.endsWith(".txt")) {
              throw wrongKind(name, format, PALETTES);
            }
            yield TextPalettes.hex(text(name, content), lower.endsWith(".txt"));
          }
          default -> throw wrongKind(name, format, PALETTES);
        };
    return Palettes.withinLimits(name, palette);
  }

  private static Source text(String name, byte[] content) {
    if (content.length > LONGEST_TEXT) {
      throw new InputException(name + ": a palette in text has at most 1 MiB, and this has more");
    }
    Source source = InputFiles.source(name, content);
    CommonMistakes.refuseConflict(source);
    return source;
  }

  private static InputException wrongKind(String name, FileType format, String advice) {
    return new InputException(name + ": " + format.description() + "; " + advice);
  }
}
