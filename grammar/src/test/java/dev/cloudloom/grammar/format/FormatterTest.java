package dev.cloudloom.grammar.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.TreeText;
import dev.cloudloom.grammar.parse.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FormatterTest {
  private static final Path FIXTURES = Path.of("src/test/resources/dev/cloudloom/grammar/format");

  private static String format(String text) {
    return Formatter.format(new Source("a.cloud", text));
  }

  private static List<Token> tokens(String text) {
    return Parser.concrete(new Source("a.cloud", text)).tokens().all();
  }

  private static List<String> comments(String text) {
    return tokens(text).stream()
        .filter(token -> token.getChannel() == Token.HIDDEN_CHANNEL)
        .map(token -> token.getText().strip())
        .toList();
  }

  private static void assertFaithful(String text) {
    String formatted = format(text);
    assertThat(format(formatted)).as("formatted twice").isEqualTo(formatted);
    assertThat(comments(formatted)).isEqualTo(comments(text));
    assertThat(TreeText.of(formatted)).isEqualTo(TreeText.of(text));
  }

  @Test
  void laysOutEveryConstruct() throws IOException {
    String messy = Files.readString(FIXTURES.resolve("messy.txt"));
    assertThat(format(messy)).isEqualTo(Files.readString(FIXTURES.resolve("formatted.txt")));
    assertFaithful(messy);
  }

  @Test
  void keepsCommentsWhereverTheyAre() throws IOException {
    List<Token> tokens = tokens(Files.readString(FIXTURES.resolve("formatted.txt")));
    List<String> gaps =
        List.of(
            "\n",
            "\n\n\n",
            " // N\n",
            "\n// N\n",
            "\n\n// N\n\n",
            " /* N */ ",
            " /* N */\n",
            "\n/* N */ ",
            " /* N\n   more */ ",
            " /// N\n",
            " /* N */ /* and */ // so\n");
    var random = new Random(1);
    for (int round = 0; round < 200; round++) {
      var text = new StringBuilder();
      for (Token token : tokens.subList(0, tokens.size() - 1)) {
        String gap = random.nextInt(2 + round) == 0 ? gaps.get(random.nextInt(gaps.size())) : " ";
        text.append(gap.replace("N", "c" + text.length()))
            .append(token.getText())
            .append(token.getText().startsWith("//") ? "\n" : "");
      }
      assertFaithful(text.toString());
    }
  }

  static List<Path> repositoryFiles() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(".."))) {
      return files
          .filter(
              file -> file.toString().endsWith(".cloud") && !file.toString().contains("/target/"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("repositoryFiles")
  void keepsTheMeaningOfTheProjectsFiles(Path file) throws IOException {
    assertFaithful(Files.readString(file));
  }

  @Test
  void theLibraryAndTheSamplesAreFormatted() throws IOException {
    List<Path> shipped =
        repositoryFiles().stream().filter(file -> !file.toString().contains("/src/test/")).toList();
    assertThat(shipped)
        .isNotEmpty()
        .allSatisfy(
            file -> {
              String text = Files.readString(file);
              assertThat(format(text).equals(text)).as("run `cloudloom fmt` on %s", file).isTrue();
            });
  }

  @Test
  void refusesAFileWithErrors() {
    assertThatThrownBy(() -> format("cloudloom 1 graph g : sky { a = #12 }"))
        .isInstanceOf(InputException.class);
  }
}
