package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PanoramaTest extends CommandTest {
  @Test
  void goesRoundFromMinusZThroughPlusXWithUpAtTheTop() throws IOException {
    sky("rgba(step(0, direction), 1)");
    succeed("render ~/a.cloud --panorama -o ~/a.png --size 4x2 --engine reference");
    assertThat(picture("a.png").argb())
        .containsExactly(
            0xffffff00,
            0xffffffff,
            0xff00ffff,
            0xff00ff00, //
            0xffff0000,
            0xffff00ff,
            0xff0000ff,
            0xff000000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"reference", "cpu"})
  void hdrHoldsLightFarAboveAndBelowOne(String engine) throws IOException {
    sky("rgba(exp2(direction * 12) * time, 1)");
    succeed(
        "render ~/a.cloud --panorama -o ~/a.hdr --size 16x8 --frames 2 --fps 1 --engine " + engine);
    assertThat(pixels("a_0000.hdr")).isEqualTo("\0".repeat(16 * 8 * 4));
    String pixels = pixels("a_0001.hdr");
    for (int i = 0; i < 16 * 8; i++) {
      int row = i / 16;
      double around = (i % 16 + 0.5) * Math.PI / 8;
      double down = (row + 0.5) * Math.PI / 8;
      double[] direction = {
        Math.sin(down) * Math.sin(around), Math.cos(down), -Math.sin(down) * Math.cos(around)
      };
      double unit = Math.scalb(1.0, pixels.charAt(4 * i + 3) - 136);
      assertThat(pixels.substring(4 * i, 4 * i + 3).chars().max().orElseThrow()).isGreaterThan(127);
      for (int c = 0; c < 3; c++) {
        assertThat(pixels.charAt(4 * i + c) * unit)
            .isCloseTo(Math.pow(2, direction[c] * 12), within(unit));
      }
    }
  }

  @Test
  void isForSkiesAlone() throws IOException {
    graph("a", "output color = 1");
    assertThat(refuse("render ~/a.cloud --panorama -o ~/a.hdr"))
        .contains("`a` is a `canvas` graph");
  }

  private void sky(String color) throws IOException {
    Files.writeString(
        folder.resolve("a.cloud"), "cloudloom 1 graph a : sky { output color = " + color + " }");
  }

  /** A character for each byte after the header. */
  private String pixels(String name) throws IOException {
    String[] parts =
        Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1)
            .split("\n\n-Y 8 \\+X 16\n", 2);
    assertThat(parts[0]).startsWith("#?RADIANCE\n").endsWith("\nFORMAT=32-bit_rle_rgbe");
    return parts[1];
  }
}
