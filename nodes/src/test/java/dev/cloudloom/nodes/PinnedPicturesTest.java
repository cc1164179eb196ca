package dev.cloudloom.nodes;

import static dev.cloudloom.nodes.PinnedCall.SIDE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.NodeInfo;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.syntax.FormatVersion;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * A saved graph keeps its picture. Each line of {@code pinned.txt} calls a node in the format
 * version that first had it, and {@code pinned.png} holds what each drew then, in reading order.
 * The reference interpreter gives the same bits on every processor.
 *
 * <p>To change what a node draws, add a step to the migration that keeps these pictures. {@code
 * -Dpin} records the lines that have no picture yet, after adding some for each new node. It never
 * replaces a picture.
 */
class PinnedPicturesTest {
  private static final Path FOLDER = Path.of("src/test/resources/dev/cloudloom/nodes");
  private static final Path CALLS = FOLDER.resolve("pinned.txt");
  private static final Path PICTURES = FOLDER.resolve("pinned.png");
  private static final int COLUMNS = 40;

  /** A rewrite that only rounds differently may move a value to the next of the 256 levels. */
  private static final int LEVELS_ALLOWED = 1;

  @BeforeAll
  static void recordIfAsked() throws IOException {
    if (System.getProperty("pin") != null) {
      record();
    }
  }

  @Test
  void everyCallDrawsItsPinnedPicture() throws IOException {
    List<PinnedCall> calls = calls();
    BufferedImage sheet = ImageIO.read(PICTURES.toFile());
    assertThat(
            IntStream.range(0, calls.size())
                .filter(i -> distance(calls.get(i).draw(FOLDER), cell(sheet, i)) > LEVELS_ALLOWED)
                .mapToObj(calls::get))
        .as("calls whose picture has changed")
        .isEmpty();
  }

  @Test
  void everyNodeIsPinned() throws IOException {
    assertThat(unpinned(calls())).extracting(NodeInfo::name).as("run with -Dpin").isEmpty();
  }

  private static List<PinnedCall> calls() throws IOException {
    return Files.readAllLines(CALLS).stream().map(PinnedCall::parse).toList();
  }

  private static List<NodeInfo> unpinned(List<PinnedCall> calls) {
    return Probe.COMPILER.nodes().stream()
        .filter(node -> calls.stream().noneMatch(c -> c.expression().startsWith(node.name() + "(")))
        .toList();
  }

  private static int[] cell(BufferedImage sheet, int i) {
    return sheet.getRGB(i % COLUMNS * SIDE, i / COLUMNS * SIDE, SIDE, SIDE, null, 0, SIDE);
  }

  private static int distance(int[] a, int[] b) {
    int most = 0;
    for (int pixel = 0; pixel < a.length; pixel++) {
      for (int shift = 0; shift < 32; shift += 8) {
        most = Math.max(most, Math.abs((a[pixel] >> shift & 255) - (b[pixel] >> shift & 255)));
      }
    }
    return most;
  }

  private static void record() throws IOException {
    List<PinnedCall> calls = new ArrayList<>(calls());
    for (NodeInfo node : unpinned(calls)) {
      // A colour means something else in linear light, so such a node is pinned in both.
      boolean colors = node.signature().contains("color");
      for (String expression : PinnedCall.expressionsFor(node)) {
        List.of("canvas", "surface").stream()
            .map(kind -> new PinnedCall(String.valueOf(FormatVersion.CURRENT), kind, expression))
            .filter(PinnedPicturesTest::compiles)
            .limit(colors ? 2 : 1)
            .filter(call -> !calls.contains(call))
            .forEach(calls::add);
      }
    }
    BufferedImage old = ImageIO.read(PICTURES.toFile());
    int rows = Math.ceilDiv(calls.size(), COLUMNS);
    var sheet = new BufferedImage(COLUMNS * SIDE, rows * SIDE, BufferedImage.TYPE_INT_ARGB);
    int recorded = old.getHeight() / SIDE * COLUMNS;
    while (recorded > 0 && distance(cell(old, recorded - 1), new int[SIDE * SIDE]) == 0) {
      recorded--;
    }
    for (int i = 0; i < calls.size(); i++) {
      int[] argb = i < recorded ? cell(old, i) : calls.get(i).draw(FOLDER);
      sheet.setRGB(i % COLUMNS * SIDE, i / COLUMNS * SIDE, SIDE, SIDE, argb, 0, SIDE);
    }
    ImageIO.write(sheet, "png", PICTURES.toFile());
    Files.write(CALLS, calls.stream().map(PinnedCall::toString).toList());
  }

  private static boolean compiles(PinnedCall call) {
    try {
      call.draw(FOLDER);
      return true;
    } catch (InputException readsWhatThisKindLacks) {
      return false;
    }
  }
}
