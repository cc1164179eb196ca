package dev.cloudloom.compiler;

import static dev.cloudloom.compiler.Clouds.COMPILER;
import static dev.cloudloom.compiler.Clouds.errors;
import static dev.cloudloom.compiler.Clouds.source;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Pins whole error messages. In the two files beside it, a case is a line of text and then,
 * indented, every error that it gives when it is the second line of a file.
 */
class ErrorsTest {
  @TestFactory
  Stream<DynamicTest> inAGraph() throws IOException {
    return cases(
        "graph-errors.txt", line -> "graph g : canvas { output color = 0\n" + line + "\n}");
  }

  @TestFactory
  Stream<DynamicTest> inAFile() throws IOException {
    return cases("file-errors.txt", line -> "\n" + line);
  }

  private static Stream<DynamicTest> cases(String file, UnaryOperator<String> text)
      throws IOException {
    try (InputStream in = requireNonNull(ErrorsTest.class.getResourceAsStream(file))) {
      return Stream.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n\n"))
          .map(each -> each.lines().map(String::strip).toList())
          .map(
              lines ->
                  DynamicTest.dynamicTest(
                      lines.getFirst(),
                      () ->
                          assertThat(errors(text.apply(lines.getFirst())))
                              .isNotEmpty()
                              .isEqualTo(lines.subList(1, lines.size()))));
    }
  }

  @Test
  void oneRunReportsEveryStageInTheOrderOfTheText() {
    String text =
        """
        graph g : canvas {
          output color = late * 2
          late = first.x * oops
          first = texture("gone.png")
          param n: int = 1
          sum = repeat i in n carry (a = 0) { next a = a + i }
          ranged = remap(1, gain: 9)
        }
        node unused<T: float>(x: T) -> T { return y }
        """;
    assertThat(errors(text))
        .containsExactly(
            "3:16: a texture2d has no `x`",
            "3:20: no value `oops`",
            "4:11: gone.png: no such file",
            "6:9: nothing bounds this loop's count; give the count a range with `in`, or the loop a `limit`",
            "7:27: `gain` of `remap` must be in 0..4, not 9",
            "9:43: no value `y`");
  }

  @Test
  void aFileOfNodesChecksButHasNothingToCompile() {
    String text = "node one() -> int { return 1 }";
    assertThat(errors(text)).isEmpty();
    assertThatThrownBy(() -> COMPILER.compile(source(text), Path.of(""), Overrides.NONE))
        .hasMessage(
            "g.cloud: there is no graph here; add `graph NAME : canvas { output color = ... }`, or import this file from one that has a graph");
  }
}
