package dev.cloudloom.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.grammar.InputException;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnimationsTest {
  @ParameterizedTest
  @CsvSource({"0,true", "1,false", "2,true", "5,false", "255,true", "256,false"})
  void aGifKeepsAPaletteThatFits(int colors, boolean clear) throws IOException {
    int[][] frames = new int[2][1024];
    for (int f = 0; f < frames.length; f++) {
      // Neighbouring greys and blues, which any rounding would merge; other ones in each frame.
      int step = f == 0 ? 0x010101 : 1;
      Arrays.setAll(
          frames[f], i -> colors == 0 || (clear && i >= 1000) ? 0 : 0xff000000 | i % colors * step);
    }
    ImageReader gif = gif(write(out -> new GifWriter(out, new Reel(32, 32, 2, 10)), frames));
    assertThat(gif.getNumImages(true)).isEqualTo(2);
    assertThat(pixels(gif.read(0))).isEqualTo(frames[0]);
    assertThat(pixels(gif.read(1))).isEqualTo(frames[1]);
  }

  @Test
  void aGifOfThousandsOfColoursStaysClose() throws IOException {
    int[] ramp = new int[64 * 64];
    Arrays.setAll(ramp, i -> 0xff0000c0 | (i % 64 * 2) << 16 | (i / 64 * 2) << 8);
    int[] read =
        pixels(gif(write(out -> new GifWriter(out, new Reel(64, 64, 1, 10)), ramp)).read(0));
    for (int i = 0; i < ramp.length; i++) {
      for (int shift = 0; shift < 32; shift += 8) {
        assertThat((read[i] >>> shift & 255) - (ramp[i] >>> shift & 255)).isBetween(-7, 7);
      }
    }
  }

  @Test
  void aGifLoopsClearsAndKeepsTime() throws IOException {
    byte[] file = write(out -> new GifWriter(out, new Reel(1, 1, 3, 30)), new int[3][1]);
    assertThat(new String(file, StandardCharsets.ISO_8859_1)).contains("NETSCAPE2.0\3\1\0\0\0");
    List<String> delays = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      var root =
          (IIOMetadataNode) gif(file).getImageMetadata(i).getAsTree("javax_imageio_gif_image_1.0");
      var control = (IIOMetadataNode) root.getElementsByTagName("GraphicControlExtension").item(0);
      assertThat(control.getAttribute("disposalMethod")).isEqualTo("restoreToBackgroundColor");
      delays.add(control.getAttribute("delayTime"));
    }
    assertThat(delays).containsExactly("3", "4", "3");
  }

  @Test
  void anApngHoldsEveryFrameExactly() throws IOException {
    int[][] frames = noise(3, 6);
    ByteBuffer file =
        ByteBuffer.wrap(write(out -> new ApngWriter(out, new Reel(3, 2, 3, 29.97)), frames));
    List<String> chunks = new ArrayList<>();
    List<int[]> read = new ArrayList<>();
    for (int at = 8; at < file.limit(); at += 12 + file.getInt(at)) {
      String type = new String(file.array(), at + 4, 4, StandardCharsets.US_ASCII);
      chunks.add(type + (Character.isLowerCase(type.charAt(1)) ? file.getInt(at + 8) : ""));
      if (type.equals("fcTL")) {
        assertThat((double) file.getChar(at + 30) / file.getChar(at + 28)).isEqualTo(29.97);
      } else if (type.endsWith("AT")) {
        int from = at + (type.equals("IDAT") ? 8 : 12);
        var still = new ByteArrayOutputStream();
        still.writeBytes(Png.start(3, 2));
        still.writeBytes(
            Png.chunk("IDAT", Arrays.copyOfRange(file.array(), from, at + 8 + file.getInt(at))));
        still.writeBytes(Png.end());
        read.add(pixels(ImageIO.read(new ByteArrayInputStream(still.toByteArray()))));
      }
    }
    assertThat(String.join(" ", chunks))
        .isEqualTo("IHDR tEXt acTL3 fcTL0 IDAT fcTL1 fdAT2 fcTL3 fdAT4 IEND");
    assertThat(read).containsExactly(frames);
  }

  @Test
  void aSheetLeavesItsSpareCellsClear() throws IOException {
    int[][] frames = noise(5, 6);
    Sheet sheet = Sheet.of(new Reel(3, 2, 5, 10));
    BufferedImage image =
        ImageIO.read(new ByteArrayInputStream(write(out -> new SheetWriter(out, sheet), frames)));
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(9, 4);
    for (int i = 0; i < 6; i++) {
      assertThat(pixels(image.getSubimage(i % 3 * 3, i / 3 * 2, 3, 2)))
          .isEqualTo(i < 5 ? frames[i] : new int[6]);
    }
  }

  @Test
  void aSheetTakesAGridThatFitsATexture() {
    assertThat(Sheet.of(new Reel(4096, 16, 100, 10)).columns()).isEqualTo(4);
    assertThat(Sheet.of(new Reel(16, 4096, 100, 10)).columns()).isEqualTo(25);
    assertThatThrownBy(() -> Sheet.of(new Reel(4096, 4096, 17, 10)))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("the sheet would be 16384x20480 pixels");
  }

  private static int[][] noise(int frames, int pixels) {
    var random = new Random(1);
    return IntStream.range(0, frames)
        .mapToObj(_ -> random.ints(pixels).toArray())
        .toArray(int[][]::new);
  }

  private static byte[] write(Function<OutputStream, FrameWriter> open, int[]... frames)
      throws IOException {
    var out = new ByteArrayOutputStream();
    try (FrameWriter writer = open.apply(out)) {
      for (int i = 0; i < frames.length; i++) {
        writer.encode(i, frames[i]).run();
      }
    }
    return out.toByteArray();
  }

  private static ImageReader gif(byte[] file) {
    ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
    return reader;
  }

  private static int[] pixels(BufferedImage image) {
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }
}
