package dev.cloudloom.grammar.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class SyntaxErrorsTest {
  /** Each case is {@code == title}, a source, {@code --}, and all that is printed for it. */
  private static List<String> cases() throws IOException {
    String text =
        Files.readString(Path.of("src/test/resources/dev/cloudloom/grammar/parse/errors.txt"));
    return Stream.of(text.split("(?m)^== ")).skip(1).toList();
  }

  private static String source(String entry) {
    return entry.substring(entry.indexOf('\n') + 1, entry.indexOf("\n--\n") + 1);
  }

  private static String errors(String source) {
    return Diagnostic.print(Parser.parse(new Source("a.cloud", source)).diagnostics());
  }

  @TestFactory
  Stream<DynamicTest> printsWholeMessages() throws IOException {
    return DynamicTest.stream(
        cases().stream(),
        entry -> entry.substring(0, entry.indexOf('\n')),
        entry ->
            assertThat(errors(source(entry)))
                .isEqualTo(entry.substring(entry.indexOf("\n--\n") + 4).strip()));
  }

  /** An editor parses after every key, so any slip of a real file must give errors and no crash. */
  @Test
  void anySlipGivesFewErrorsInPlainWords() throws IOException {
    String text =
        Files.readString(Path.of("src/test/resources/dev/cloudloom/grammar/format/formatted.txt"));
    List<String> slips =
        List.of(
            "",
            "(",
            ")",
            "{",
            "}",
            "[",
            ",",
            "=",
            ":",
            ".",
            "\"",
            "\n",
            " x ",
            "?",
            ";",
            " repeat ",
            " node ",
            "/*");
    var random = new Random(1);
    int broken = 0;
    int cascades = 0;
    for (int i = 0; i < 3000; i++) {
      int at = random.nextInt(text.length() - 3);
      String slipped =
          text.substring(0, at)
              + slips.get(random.nextInt(slips.size()))
              + text.substring(at + random.nextInt(4));
      Parsed parsed = Parser.parse(new Source("a.cloud", slipped));
      assertThat(parsed.complete() || !parsed.diagnostics().isEmpty()).as(slipped).isTrue();
      assertThat(parsed.diagnostics())
          .as(slipped)
          .noneMatch(each -> each.message().matches(".*(<EOF>|null|NAME|WIDENED|FLOAT).*"));
      broken += parsed.diagnostics().isEmpty() ? 0 : 1;
      cascades += parsed.diagnostics().size() > 2 ? 1 : 0;
    }
    assertThat(broken).isGreaterThan(1500);
    assertThat(cascades).isLessThan(broken / 50);
  }
}
