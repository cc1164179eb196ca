package dev.cloudloom.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PalettesTest {
  private static final int[] TWO = {0xff102030, 0xffff8000};

  private static Texture palette(String name, byte[] content) {
    return new AssetFiles().palette(name, content);
  }

  /** A slash in the text is a line break. */
  private static Texture palette(String name, String text) {
    return palette(name, text.replace("/", "\r\n").getBytes(StandardCharsets.UTF_8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.gpl|GIMP Palette/Name: Two/Columns: 2/#/ 16  32  48 Dark blue/255\t128\t0\t7/",
        "a.gpl|\uFEFFGIMP Palette/#Colors: 2//16 32 48 102030/255 128 0",
        "a.pal|JASC-PAL/0100/2/16 32 48/255 128 0",
        "misnamed.txt|JASC-PAL/0100/2/16 32 48 255/255 128 0 255//",
        "a.hex|102030/FF8000/",
        "A.HEX|# Two/#102030/ #ff8000ff ",
        "a.txt|\uFEFF;paint.net Palette File/FF102030/ff8000 ; orange"
      })
  void readsText(String name, String text) {
    assertThat(palette(name, text)).isEqualTo(new Texture(2, 1, 1, TWO));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.txt|80102030",
        "a.hex|10203080",
        "a.gpl|GIMP Palette/Channels: RGBA/16 32 48 128 Mist"
      })
  void findsAlphaWhereTheFormatPutsIt(String name, String text) {
    assertThat(palette(name, text).argb()).containsExactly(0x80102030);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "a.gpl|GIMP Palette/0 0 0/1 2 256|a.gpl:3:1: expected red, green and blue as whole numbers from 0 to 255",
        "a.gpl|GIMP Palette/0 0|a.gpl:2:1: expected red, green and blue",
        "a.gpl|GIMP Palette/#|a.gpl: this palette has no colours",
        "a.pal|JASC-PAL/0100/3/0 0 0|a.pal:3:1: the palette promises 3 colours but has 1",
        "a.pal|JASC-PAL|a.pal:1:1: a JASC palette starts with",
        "a.hex|102030/#ff800|a.hex:2:1: expected one colour of 6 or 8 hex digits",
        "a.hex|<html>|a.hex: this is a web page or XML; a palette is a .png, .gpl",
        "a.act|102030|a.act: its contents are of no format that is known here; a palette is"
      })
  void saysWhatIsWrong(String name, String text, String message) {
    assertThatThrownBy(() -> palette(name, text))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void readsRiffAndAdobeFilesOnlyWhenWhole() {
    byte[] riff =
        HexFormat.of()
            .parseHex(
                "5249464618000000"
                    + "50414c20"
                    + "646174610c000000"
                    + "00030200"
                    + "10203000"
                    + "ff800000");
    ByteBuffer adobe =
        ByteBuffer.allocate(12 + 6 + 2 * 28)
            .putInt(0x41534546)
            .putInt(0x10000)
            .putInt(3)
            .putChar('\uc002')
            .putInt(0);
    for (int color : TWO) {
      adobe
          .putShort((short) 1)
          .putInt(22)
          .putShort((short) 1)
          .putChar('\0')
          .put("RGB ".getBytes(StandardCharsets.US_ASCII));
      IntStream.of(16, 8, 0).forEach(shift -> adobe.putFloat(((color >> shift) & 255) / 255f));
      adobe.putShort((short) 0);
    }
    for (byte[] file : List.of(riff, adobe.array())) {
      assertThat(palette("a.pal", file).argb()).isEqualTo(TWO);
      assertThatThrownBy(() -> palette("a.pal", Arrays.copyOf(file, file.length - 1)))
          .hasMessageStartingWith("a.pal: this palette is damaged or cut short");
    }
  }

  private static byte[] enlarged(Texture small, int width, int height) {
    return Png.encode(
        width,
        height,
        IntStream.range(0, width * height)
            .map(
                i ->
                    small.argb(
                        i / width * small.height() / height * small.width()
                            + i % width * small.width() / width))
            .toArray());
  }

  @ParameterizedTest
  @CsvSource({"4,2", "8,4", "12,6", "16,8", "128,64", "120,40", "50,25", "10,5"})
  void eachSwatchIsOneColorAndRepeatsSurvive(int width, int height) {
    var colors = new Texture(4, 2, 1, new int[] {1, 1, 2, 2, 1, 1, 2, 3});
    assertThat(palette("a.png", enlarged(colors, width, height))).isEqualTo(colors);
  }

  @ParameterizedTest
  @CsvSource({"8,2", "12,3", "8,64", "64,48", "120,20", "101,16"})
  void aStripOfSwatchesIsOneRow(int width, int height) {
    var colors = new Texture(4, 1, 1, new int[] {1, 2, 3, 4});
    assertThat(palette("a.png", enlarged(colors, width, height))).isEqualTo(colors);
  }

  @Test
  void aSingleRowOfPixelsKeepsItsRepeats() {
    var doubled = new Texture(4, 1, 1, new int[] {1, 1, 2, 2});
    assertThat(palette("a.png", Png.encode(doubled))).isEqualTo(doubled);
  }

  /** Three by two swatches of 6 pixels, with black lines between them and perhaps around them. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void gridLinesAreNoColors(int border) {
    int width = 20 + 2 * border;
    int[] pixels = new int[width * (13 + 2 * border)];
    for (int i = 0; i < pixels.length; i++) {
      int x = i % width + 1 - border;
      int y = i / width + 1 - border;
      pixels[i] = x % 7 == 0 || y % 7 == 0 ? 0xff000000 : y / 7 * 3 + Math.max(x / 7, 1);
    }
    assertThat(palette("a.png", Png.encode(width, pixels.length / width, pixels)))
        .isEqualTo(new Texture(3, 2, 1, new int[] {1, 1, 2, 4, 4, 5}));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1111111122222222|each patch of 8x4 pixels may be one swatch, or several square ones",
        "1111122222222333|its swatches differ in size",
        "1111111233333334|or have blurred edges"
      })
  void saysWhenSwatchesCannotBeCounted(String row, String why) {
    assertThatThrownBy(() -> palette("a.png", Png.encode(16, 4, row.repeat(4).chars().toArray())))
        .hasMessageStartingWith("a.png: the colours of this palette cannot be counted")
        .hasMessageContaining(why);
  }

  @Test
  void refusesAPicture() {
    assertThatThrownBy(
            () -> palette("a.png", Png.encode(400, 300, IntStream.range(0, 120_000).toArray())))
        .hasMessageStartingWith("a.png: at 400x300 colours this is too large for a palette");
  }
}
