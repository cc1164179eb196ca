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

  /**
   * A patch of ever new colours moves over a still ramp. A clear strip, which moves too, shows in
   * the frames from {@code firstClear} to {@code lastClear}.
   */
  @ParameterizedTest
  @CsvSource({"9,9", "0,9", "0,2", "1,9"})
  void aGifNeverChangesAStillPixel(int firstClear, int lastClear) throws IOException {
    int[][] frames = new int[6][64 * 64];
    for (int f = 0; f < frames.length; f++) {
      for (int i = 0; i < 64 * 64; i++) {
        int x = i % 64;
        int y = i / 64;
        boolean clear = f >= firstClear && f <= lastClear && y < 8 && x / 8 == f;
        boolean patch = y >= 56 && x / 8 == f;
        frames[f][i] =
            clear ? 0 : 0xff000000 | x << 16 | y << 8 | (patch ? 250 - 30 * f - x : 0x10);
      }
    }
    int[][] shown = played(write(out -> new GifWriter(out, new Reel(64, 64, 6, 10)), frames));
    for (int f = 0; f < frames.length; f++) {
      int flickering = 0;
      int worst = 0;
      for (int i = 0; i < 64 * 64; i++) {
        boolean still = f > 0 && frames[f][i] == frames[f - 1][i];
        flickering += still && shown[f][i] != shown[f - 1][i] ? 1 : 0;
        for (int shift = 0; shift < 32; shift += 8) {
          int error = (shown[f][i] >>> shift & 255) - (frames[f][i] >>> shift & 255);
          worst = Math.max(worst, Math.abs(error));
        }
      }
      assertThat(flickering).as("still pixels that change in frame " + f).isZero();
      assertThat(worst).as("the largest error in frame " + f).isLessThanOrEqualTo(7);
    }
  }

  @Test
  void aGifKeepsTheStillPixelsOfAnExactFrameInOneOfManyColours() throws IOException {
    int[][] frames = noise(2, 64 * 64);
    for (int i = 0; i < 64 * 64; i++) {
      frames[0][i] = 0xff000000 | i % 200;
      frames[1][i] = i < 200 ? frames[0][i] : frames[1][i] | 0xff000000;
    }
    int[][] shown = played(write(out -> new GifWriter(out, new Reel(64, 64, 2, 10)), frames));
    assertThat(shown[1]).startsWith(Arrays.copyOf(frames[0], 200));
  }

  /** What a viewer shows at each frame. */
  private static int[][] played(byte[] file) throws IOException {
    ImageReader gif = gif(file);
    int[][] shown = new int[gif.getNumImages(true)][];
    for (int f = 0; f < shown.length; f++) {
      shown[f] = pixels(gif.read(f));
      if (f > 0 && control(gif, f - 1).getAttribute("disposalMethod").equals("doNotDispose")) {
        for (int i = 0; i < shown[f].length; i++) {
          shown[f][i] = shown[f][i] == 0 ? shown[f - 1][i] : shown[f][i];
        }
      }
    }
    return shown;
  }

  private static IIOMetadataNode control(ImageReader gif, int frame) throws IOException {
    var root =
        (IIOMetadataNode) gif.getImageMetadata(frame).getAsTree("javax_imageio_gif_image_1.0");
    return (IIOMetadataNode) root.getElementsByTagName("GraphicControlExtension").item(0);
  }

  @Test
  void aGifLoopsClearsAndKeepsTime() throws IOException {
    byte[] file = write(out -> new GifWriter(out, new Reel(1, 1, 3, 30)), new int[3][1]);
    assertThat(new String(file, StandardCharsets.ISO_8859_1)).contains("NETSCAPE2.0\3\1\0\0\0");
    List<String> delays = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      IIOMetadataNode control = control(gif(file), i);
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
