package dev.cloudloom.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.compiler.ir.Texture;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageDecoderTest {
  private static Texture image(byte[] content) {
    return new AssetFiles().image("a.png", content);
  }

  @Test
  void aFileIsDecodedAgainOnlyOnceItHasChanged() {
    var files = new AssetFiles();
    Texture black = files.image("a.png", Png.encode(1, 1, new int[] {0xff000000}));
    assertThat(files.image("a.png", Png.encode(1, 1, new int[] {0xff000000}))).isSameAs(black);
    assertThat(files.image("a.png", Png.encode(1, 1, new int[] {-1}))).isEqualTo(Texture.WHITE);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** A file built by hand from its scanlines, so that no encoder shares the decoder's mistakes. */
  private static byte[] png(
      int width, int height, int depth, int colorType, int interlace, String rows, String chunks)
      throws IOException {
    var file = new ByteArrayOutputStream();
    file.write(hex("89504e470d0a1a0a"));
    file.write(
        Png.chunk(
            "IHDR",
            ByteBuffer.allocate(13)
                .putInt(width)
                .putInt(height)
                .put((byte) depth)
                .put((byte) colorType)
                .put(12, (byte) interlace)
                .array()));
    for (Matcher chunk = Pattern.compile("(\\w{4})=(\\w+)").matcher(chunks); chunk.find(); ) {
      file.write(Png.chunk(chunk.group(1), hex(chunk.group(2))));
    }
    var compressed = new ByteArrayOutputStream();
    try (var out = new DeflaterOutputStream(compressed)) {
      out.write(hex(rows));
    }
    file.write(Png.chunk("IDAT", compressed.toByteArray()));
    file.write(Png.chunk("IEND", new byte[0]));
    return file.toByteArray();
  }

  private static String pixels(Texture texture) {
    return Arrays.stream(texture.argb())
        .mapToObj(HexFormat.of()::toHexDigits)
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "grey,                     8, 0, 00 40 80,                   '', ff404040 ff808080",
    "grey with gamma,          8, 0, 00 40 80,                   gAMA=000186a0, ff404040 ff808080",
    "grey with a clear value,  8, 0, 00 40 80,                   tRNS=0040, 00404040 ff808080",
    "1-bit grey,               1, 0, 00 40,                      '', ff000000 ffffffff",
    "4-bit grey,               4, 0, 00 3c,                      '', ff333333 ffcccccc",
    "4-bit grey with a clear value, 4, 0, 00 3c,                 tRNS=0003, 00333333 ffcccccc",
    "16-bit grey,             16, 0, 00 4040 ffff,               '', ff404040 ffffffff",
    "16-bit grey with a clear value, 16, 0, 00 4040 ffff,        tRNS=4040, 00404040 ffffffff",
    "grey and alpha,           8, 4, 00 4010 80ff,               '', 10404040 ff808080",
    "RGB,                      8, 2, 00 102030 405060,           '', ff102030 ff405060",
    "RGB with a clear colour,  8, 2, 00 102030 405060,           tRNS=001000200030, 00102030 ff405060",
    "RGBA,                     8, 6, 00 10203000 40506080,       '', 00102030 80405060",
    "16-bit RGBA,             16, 6, 00 1010202030300000 4040505060608080, '', 00102030 80405060",
    "indexed,                  2, 3, 00 90,                      PLTE=102030405060708090 tRNS=ff80, ff708090 80405060",
    "a broken profile,         8, 2, 00 102030 405060,           iCCP=6100000102, ff102030 ff405060"
  })
  void givesStoredValues(
      String kind, int depth, int colorType, String row, String chunks, String expected)
      throws IOException {
    assertThat(pixels(image(png(2, 1, depth, colorType, 0, row, chunks))))
        .as(kind)
        .isEqualTo(expected);
  }

  @Test
  void readsInterlacedRows() throws IOException {
    assertThat(pixels(image(png(2, 2, 8, 0, 1, "00 11 00 22 00 33 44", ""))))
        .isEqualTo("ff111111 ff222222 ff333333 ff444444");
  }

  @Test
  void readsBackWhatItWrites() {
    var noise = new Texture(301, 200, 1, new Random(1).ints(301 * 200).toArray());
    assertThat(image(Png.encode(noise))).isEqualTo(noise);
  }

  @Test
  void noticesEveryChangedOrMissingByte() {
    byte[] whole = Png.encode(new Texture(3, 2, 1, new int[] {1, 2, 3, 4, 5, 6}));
    for (int i = 4; i < whole.length; i++) {
      byte[] changed = whole.clone();
      changed[i] ^= 0x40;
      for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, i))) {
        assertThatThrownBy(() -> image(damaged))
            .hasMessage("a.png: this PNG image is damaged or cut short; save or download it again");
      }
    }
  }

  @Test
  void refusesAHugeImageByItsHeader() {
    assertThatThrownBy(() -> image(png(16000, 16000, 8, 6, 0, "00", "")))
        .hasMessage(
            "a.png: the image is 16000x16000; scale it down to at most 16384 pixels a side and as many in all as 4096x4096");
  }

  private static byte[] jpeg(int type, int... samples) throws IOException {
    var image = new BufferedImage(64, 64, type);
    for (int i = 0; i < 64 * 64; i++) {
      image.getRaster().setPixel(i % 64, i / 64, samples);
    }
    var file = new ByteArrayOutputStream();
    ImageIO.write(image, "jpeg", file);
    return file.toByteArray();
  }

  @Test
  void aJpegKeepsItsValuesWhateverItsProfile() throws IOException {
    byte[] plain = jpeg(BufferedImage.TYPE_INT_RGB, 64, 64, 64);
    byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
    ByteBuffer tagged =
        ByteBuffer.allocate(plain.length + profile.length + 18)
            .put(plain, 0, 2)
            .put(hex("ffe2"))
            .putShort((short) (profile.length + 16))
            .put("ICC_PROFILE\0\1\1".getBytes(StandardCharsets.US_ASCII))
            .put(profile)
            .put(plain, 2, plain.length - 2);
    for (byte[] file : List.of(plain, tagged.array(), jpeg(BufferedImage.TYPE_BYTE_GRAY, 64))) {
      assertThat(image(file).argb()).containsOnly(0xff404040);
    }
    // A photograph is seen through its profile: a quarter in linear light is 137 in sRGB.
    assertThat(AssetFiles.photograph("a.jpg", tagged.array()).argb(0) & 255).isBetween(136, 138);
  }

  @Test
  void aPhotographMayBeLargerThanATextureAndIsTurnedUpright() throws IOException {
    var stored = new BufferedImage(20480, 32, BufferedImage.TYPE_BYTE_GRAY);
    var jpeg = new ByteArrayOutputStream();
    ImageIO.write(stored, "jpeg", jpeg);
    Texture upright =
        AssetFiles.photograph("a.jpg", withExif(jpeg.toByteArray(), exif(ByteOrder.BIG_ENDIAN, 6)));
    assertThat(List.of(upright.width(), upright.height())).containsExactly(2, 1280);
    assertThatThrownBy(() -> AssetFiles.photograph("a.png", png(20000, 20000, 8, 0, 0, "00", "")))
        .hasMessageContaining("20000x20000; scale it down");
  }

  /** One directory, with a camera's name before the orientation. */
  private static byte[] exif(ByteOrder order, int orientation) {
    return ByteBuffer.allocate(38)
        .order(order)
        .put(hex(order == ByteOrder.BIG_ENDIAN ? "4d4d002a" : "49492a00"))
        .putInt(8)
        .putShort((short) 2)
        .putShort((short) 0x010f)
        .putShort((short) 2)
        .putInt(4)
        .put(hex("61626300"))
        .putShort((short) 0x0112)
        .putShort((short) 3)
        .putInt(1)
        .putShort((short) orientation)
        .array();
  }

  private static byte[] withExif(byte[] jpeg, byte[] exif) {
    return ByteBuffer.allocate(jpeg.length + exif.length + 10)
        .put(jpeg, 0, 2)
        .put(hex("ffe1"))
        .putShort((short) (exif.length + 8))
        .put("Exif\0\0".getBytes(StandardCharsets.US_ASCII))
        .put(exif)
        .put(jpeg, 2, jpeg.length - 2)
        .array();
  }

  /** The file stores two rows of grey patches, 123 and 456. */
  @ParameterizedTest
  @CsvSource({
    "1, 123/456",
    "2, 321/654",
    "3, 654/321",
    "4, 456/123",
    "5, 14/25/36",
    "6, 41/52/63",
    "7, 63/52/41",
    "8, 36/25/14",
    "9, 123/456"
  })
  void turnsAPhotoUpright(int orientation, String expected) throws IOException {
    var stored = new BufferedImage(24, 16, BufferedImage.TYPE_BYTE_GRAY);
    for (int i = 0; i < 24 * 16; i++) {
      stored.getRaster().setSample(i % 24, i / 24, 0, 32 * (i / 24 / 8 * 3 + i % 24 / 8 + 1));
    }
    var jpeg = new ByteArrayOutputStream();
    ImageIO.write(stored, "jpeg", jpeg);
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      byte[] exif = exif(order, orientation);
      assertThat(patches(image(withExif(jpeg.toByteArray(), exif)), 8)).isEqualTo(expected);
      byte[] png =
          png(3, 2, 8, 0, 0, "00 204060 00 80a0c0", "eXIf=" + HexFormat.of().formatHex(exif));
      assertThat(patches(image(png), 1)).isEqualTo(expected);
    }
  }

  private static String patches(Texture image, int side) {
    var text = new StringBuilder();
    for (int y = 0; y < image.height(); y += side) {
      text.append(y == 0 ? "" : "/");
      for (int x = 0; x < image.width(); x += side) {
        text.append(Math.round((image.argb(y * image.width() + x) & 255) / 32f));
      }
    }
    return text.toString();
  }

  @Test
  void damagedExifDataIsNoObstacle() throws IOException {
    byte[] plain = jpeg(BufferedImage.TYPE_INT_RGB, 64, 64, 64);
    byte[] exif = exif(ByteOrder.BIG_ENDIAN, 6);
    for (int length = 0; length < exif.length; length++) {
      assertThat(image(withExif(plain, Arrays.copyOf(exif, length)))).isEqualTo(image(plain));
    }
  }

  @Test
  void refusesAJpegThatIsCutShort() throws IOException {
    byte[] whole = jpeg(BufferedImage.TYPE_INT_RGB, 200, 100, 50);
    assertThatThrownBy(() -> image(Arrays.copyOf(whole, whole.length - 30)))
        .hasMessage("a.png: this JPEG image is damaged or cut short; save or download it again");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|the file is empty",
        "GIF89a|this is a GIF image",
        "<!DOCTYPE html>|this is a web page or XML",
        "GIMP Palette|this is a GIMP palette",
        "hello|its contents are of no format that is known here"
      })
  void namesTheWrongKindOfFile(String content, String cause) {
    assertThatThrownBy(() -> image(content.getBytes(StandardCharsets.UTF_8)))
        .hasMessage(
            "a.png: "
                + cause
                + "; a texture is a PNG, JPEG, WebP, TGA, BMP, SVG or Radiance .hdr image");
  }
}
