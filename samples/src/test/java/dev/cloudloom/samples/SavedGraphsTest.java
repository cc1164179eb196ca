package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.syntax.FormatVersion;
import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.engines.Agreement;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Graphs saved with release 80530fc keep their pictures. Beside each is what that release's
 * reference engine drew of it at 2.547 s. Neither is ever edited.
 */
class SavedGraphsTest {
  private static final Path SAVED = Path.of("src/test/resources/version1");

  static List<Path> graphs() throws IOException {
    try (Stream<Path> files = Files.list(SAVED)) {
      return files.filter(file -> file.toString().endsWith(".cloud")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("graphs")
  void opensWithItsPicture(Path file) throws IOException {
    assertDrawsTheSavedPicture(TestGraphs.COMPILER.compile(file, Overrides.NONE), file);
  }

  @ParameterizedTest
  @MethodSource("graphs")
  void isUpgradedWithItsPictureAndItsWords(Path file) throws IOException {
    Source saved = InputFiles.source(file);
    String text = TestGraphs.COMPILER.upgrade(saved, SAVED);
    assertThat(text).startsWith(FormatVersion.LINE);
    assertThat(text.replaceAll(", (low: 0|high: 1)\\b(?!\\.)", "").lines().skip(1))
        .containsExactlyElementsOf(saved.text().lines().skip(1).toList());
    Source upgraded = new Source(saved.name(), text);
    assertDrawsTheSavedPicture(TestGraphs.COMPILER.compile(upgraded, SAVED, Overrides.NONE), file);
  }

  private static void assertDrawsTheSavedPicture(Program program, Path file) throws IOException {
    assertDraws(program, 2.547f, Path.of(file.toString().replace(".cloud", ".png")));
  }

  /** The reference interpreter draws every pixel of a PNG, at its size. */
  static void assertDraws(Program program, float time, Path picture) throws IOException {
    BufferedImage saved = ImageIO.read(picture.toFile());
    int width = saved.getWidth();
    int[] expected = saved.getRGB(0, 0, width, saved.getHeight(), null, 0, width);
    Picture drawn =
        TestGraphs.reference(
            program, Frame.of(program).withSize(width, saved.getHeight()).withTime(time));
    int[] actual = drawn.argb();
    assertThat(
            IntStream.range(0, expected.length)
                .map(i -> Agreement.distance(expected[i], actual[i]))
                .max())
        .as("the largest difference in any channel")
        .hasValue(0);
  }
}
