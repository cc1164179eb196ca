package dev.cloudloom.assets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Texture;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Radiance and KTX files, against bytes written out by hand. */
class FloatFilesTest {
  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replaceAll("\\s", ""));
  }

  private static byte[] radiance(String size, String pixels) {
    String header =
        "#?RADIANCE\n# A comment\nFORMAT=32-bit_rle_rgbe\nEXPOSURE=1.0\n\n" + size + "\n";
    return (header + new String(hex(pixels), ISO_8859_1)).getBytes(ISO_8859_1);
  }

  private static Texture image(byte[] file) {
    return new AssetFiles().image("a.hdr", file);
  }

  private static String reds(Texture image) {
    return IntStream.range(0, image.pixelCount())
        .mapToObj(i -> (i > 0 && i % image.width() == 0 ? "/" : "") + (int) image.number(i, 0))
        .collect(Collectors.joining());
  }

  @Test
  void lightAboveOneIsKeptInTheSmallerFormatThatHoldsIt() {
    Texture bright = image(radiance("-Y 1 +X 2", "80402083 00000000"));
    assertThat(bright.format()).isEqualTo(ImageFormat.HALF);
    assertThat(bright.rgba()).containsExactly(4, 2, 1, 1, 0, 0, 0, 1);
    Texture sun = image(radiance("-Y 1 +X 1", "00018092"));
    assertThat(sun.format()).isEqualTo(ImageFormat.FLOAT);
    assertThat(sun.rgba()).containsExactly(0, 1024, 131072, 1);
  }

  @ParameterizedTest
  @CsvSource({
    "-Y 2 +X 3, 123/456",
    "-Y 2 -X 3, 321/654",
    "+Y 2 -X 3, 654/321",
    "+Y 2 +X 3, 456/123",
    "+X 2 -Y 3, 14/25/36",
    "-X 2 -Y 3, 41/52/63",
    "-X 2 +Y 3, 63/52/41",
    "+X 2 +Y 3, 36/25/14"
  })
  void everyOrientationComesOutUpright(String size, String expected) {
    String pixels = "01800088 02800088 03800088 04800088 05800088 06800088";
    assertThat(reds(image(radiance(size, pixels)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "02020008 85 07 03 010203 88 80 88 00 88 88",
    "07800088 01010104 01800088 02800088 03800088"
  })
  void bothRunLengthEncodingsAreReadOnlyWhenWhole(String row) {
    byte[] file = radiance("-Y 1 +X 8", row);
    assertThat(reds(image(file))).isEqualTo("77777123");
    for (int length = "#?RADIANCE".length(); length < file.length; length++) {
      byte[] cut = Arrays.copyOf(file, length);
      assertThatThrownBy(() -> image(cut))
          .hasMessageStartingWith("a.hdr: this Radiance image is damaged or cut short");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-Y 1 +X 8, 02020008 89 07, damaged",
    "-Y 1 +X 8, 02020008 00 00 00 00, damaged",
    "-Y 1 +X 2, 07800088 01010102, damaged",
    "-Y 1 +Y 1, 07800088, damaged",
    "-Y 0 +X 1, '', damaged",
    "-Y 9000 +X 9000, '', the image is 9000x9000"
  })
  void aBadFileIsRefused(String size, String pixels, String cause) {
    assertThatThrownBy(() -> image(radiance(size, pixels))).hasMessageContaining(cause);
  }

  @Test
  void whatIsWrittenIsReadBack() {
    int[] pixels = {Radiance.pack(4, 0.5f, -1), Radiance.pack(Float.NaN, 0.25f, 0.2501f)};
    assertThat(image(Radiance.encode(1, 2, pixels)).rgba())
        .containsExactly(4, 0.5f, 0, 1, 0, 0.25f, 0.25f, 1);
  }

  @Test
  void aKtxFileHasOpenGlsCodesAndPadsItsRows() {
    var texture = new Texture(1, 1, 2, ImageFormat.HALF, 1, hex("0044 00bc"));
    byte[] file = Ktx.encode(texture, true);
    assertThat(file)
        .startsWith(
            hex(
                """
                ab4b5458 203131bb 0d0a1a0a 01020304 0b140000 02000000 03190000 2d820000
                03190000 01000000 01000000 02000000 00000000 01000000 01000000 28000000 21000000
                """))
        .endsWith(hex("08000000 00440000 00bc0000"))
        .hasSize(64 + 40 + 12);
  }
}
