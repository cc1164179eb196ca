package dev.cloudloom.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticTest {
  private static String print(String text, String word) {
    int at = text.indexOf(word);
    return new Diagnostic(new Span(new Source("a.cloud", text), at, at + word.length()), "wrong")
        .toString();
  }

  @Test
  void showsThePlaceTheLineAndACaret() {
    assertThat(print("one\n\ta = b\nthree", "b")).isEqualTo("a.cloud:2:6: wrong\n a = b\n     ^");
  }

  @Test
  void countsColumnsInCodePoints() {
    assertThat(print("𝑥 = b", "b")).isEqualTo("a.cloud:1:5: wrong\n𝑥 = b\n    ^");
  }

  @Test
  void showsOnlyPartOfALongLine() {
    String near = "x".repeat(100);
    assertThat(print("x".repeat(5000) + "b" + "x".repeat(5000), "b"))
        .isEqualTo(
            "a.cloud:1:5001: wrong\n..."
                + near
                + "b"
                + near.substring(1)
                + "...\n"
                + " ".repeat(103)
                + "^");
  }

  @Test
  void countsProblemsPastAHundred() {
    List<Diagnostic> many =
        IntStream.range(0, 103).mapToObj(i -> new Diagnostic(null, "e" + i)).toList();
    assertThat(new InputException(many)).hasMessageEndingWith("e99\n... and 3 more");
  }

  @ParameterizedTest
  @CsvSource({
    "remapp,remap",
    "rempa,remap",
    "REMAP,remap",
    "mux,max",
    "vornoi,voronoi",
    "x,",
    "cloud,",
    "remap,"
  })
  void suggestsOnlyWhatIsClose(String written, @Nullable String meant) {
    assertThat(Suggestions.didYouMean(written, List.of("mix", "max", "remap", "voronoi", "y")))
        .isEqualTo(meant == null ? "" : "; did you mean `" + meant + "`?");
  }
}
