package dev.cloudloom.grammar.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.antlr.CloudLexer;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.Node;
import dev.cloudloom.grammar.syntax.Range;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
  private static Expression expression(String text) {
    return Parser.expression(new Source("a.cloud", text));
  }

  private static Parsed graph(String members) {
    return Parser.parse(
        new Source("a.cloud", "cloudloom 1\ngraph g : canvas {\n" + members + "\n}"));
  }

  private static List<Member> members(Parsed parsed) {
    return Objects.requireNonNull(parsed.file().graph()).members();
  }

  private static String grouped(Expression expression) {
    return switch (expression) {
      case Expression.Binary e ->
          "(" + grouped(e.left()) + e.operator().symbol() + grouped(e.right()) + ")";
      case Expression.Unary e -> "(" + e.operator().symbol() + grouped(e.operand()) + ")";
      case Expression.Conditional e ->
          "("
              + grouped(e.condition())
              + "?"
              + grouped(e.whenTrue())
              + ":"
              + grouped(e.whenFalse())
              + ")";
      default -> expression.span().text();
    };
  }

  @ParameterizedTest
  @CsvSource({
    "a-b-c, ((a-b)-c)",
    "a+b*c-d, ((a+(b*c))-d)",
    "(a+b)*c, ((a+b)*c)",
    "a<<b+c, (a<<(b+c))",
    "a|b^c&d>>e, (a|(b^(c&(d>>e))))",
    "a&b==c, ((a&b)==c)",
    "a<b==c, ((a<b)==c)",
    "a||b&&c!=d, (a||(b&&(c!=d)))",
    "-a.x[0]%~b, ((-a.x[0])%(~b))",
    "!-a, (!(-a))",
    "a||b?c:d?e:f, ((a||b)?c:(d?e:f))",
    "int<T>(a)<b, (int<T>(a)<b)",
    "int<3, (int<3)"
  })
  void groupsByPrecedence(String text, String expected) {
    assertThat(grouped(expression(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"0.5,0.5", ".5,0.5", "1.,1", "1e-3,0.001", "1.0f,1", "2F,2", "1.e2,100"})
  void readsFloats(String text, float value) {
    assertThat(((Expression.FloatLiteral) expression(text)).value()).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "3,3,false",
    "010,10,false",
    "3u,3,true",
    "0x9e3779b9u,2654435769,true",
    "0XFf,255,false"
  })
  void readsWholeNumbers(String text, long value, boolean unsigned) {
    Expression number = expression(text);
    assertThat(number).isEqualTo(new Expression.IntLiteral(value, unsigned, number.span()));
  }

  @ParameterizedTest
  @CsvSource({"'#f80',ffff8800", "'#f804',44ff8800", "'#FFF1e8',fffff1e8", "'#fff1e880',80fff1e8"})
  void readsColors(String text, String argb) {
    assertThat(((Expression.ColorLiteral) expression(text)).argb())
        .isEqualTo(HexFormat.fromHexDigits(argb));
  }

  @Test
  void escapesOnlyQuotesAndBackslashes() {
    assertThat(((Expression.StringLiteral) expression("\"art\\new \\\"a\\\" \\\\\"")).value())
        .isEqualTo("art\\new \"a\" \\");
  }

  @ParameterizedTest
  @CsvSource({"1..5,1,5", "0.5..1.5,0.5,1.5", "-1..-0.5,-1,-0.5", "0...5,0,.5", "a.x..b,a.x,b"})
  void aDotBeforeADotNeverEndsANumber(String text, String low, String high) {
    Range range =
        Objects.requireNonNull(
            ((Member.Parameter) members(graph("param p: float = 1 in " + text)).getFirst())
                .range());
    assertThat(List.of(range.low().span().text(), range.high().span().text()))
        .containsExactly(low, high);
  }

  @Test
  void everyKeywordIsAlsoAName() {
    List<String> words =
        IntStream.rangeClosed(1, CloudLexer.VOCABULARY.getMaxTokenType())
            .mapToObj(CloudLexer.VOCABULARY::getDisplayName)
            .filter(word -> word.matches("'(?!true|false)[a-z]+'"))
            .map(word -> word.replace("'", ""))
            .toList();
    assertThat(words).contains("repeat", "in", "output");
    for (String word : words) {
      Parsed parsed =
          graph(
              "param W: W = W  W = W(W: W.W)  a = W  W = W  output W = W  layout { W 1 2  W.W 3 4 }"
                  .replace("W", word));
      assertThat(parsed.diagnostics()).as(word).isEmpty();
      assertThat(members(parsed)).as(word).hasSize(6);
    }
  }

  @Test
  void readsSignaturesAndTheirDocs() {
    Node node =
        Parser.parse(
                new Source(
                    "a.cloud",
                    """
        cloudloom 1
        ////////
        /// Two
        // not this
        ///lines.
        primitive f<T: float | int>(
          /// What to sample.
          source: field(uv, index) int<T>,
          weights: float[3] = [1, 2, 3] slider 0..4,
        ) -> (/** no doc */ a: T,
          /// Second.
          b: bool)
        """))
            .orThrow()
            .nodes()
            .getFirst();
    assertThat(node.doc()).isEqualTo("Two\nlines.");
    assertThat(node.primitive()).isTrue();
    assertThat(node.typeVariables().getFirst().families())
        .extracting(Name::text)
        .containsExactly("float", "int");
    assertThat(node.inputs()).extracting(Node.Input::doc).containsExactly("What to sample.", "");
    assertThat(node.inputs().getFirst().field())
        .extracting(Name::text)
        .containsExactly("uv", "index");
    assertThat(Objects.requireNonNull(node.inputs().getFirst().type().widthOf()).span().text())
        .isEqualTo("T");
    assertThat(Objects.requireNonNull(node.inputs().getLast().type().length()).value())
        .isEqualTo(3);
    assertThat(node.outputs()).extracting(Node.Output::doc).containsExactly("", "Second.");
  }

  @Test
  void spansSurviveLettersOfAnyScript() {
    assertThat(members(graph("// ☁️😀\n𝑥 = größe + 1\n雲 = 𝑥")))
        .extracting(member -> member.span().text())
        .containsExactly("𝑥 = größe + 1", "雲 = 𝑥");
  }

  @Test
  void aBrokenValueKeepsItsName() {
    Parsed parsed = graph("a = f(1 2)\nb = a");
    assertThat(parsed.complete()).isTrue();
    assertThat(members(parsed)).hasSize(2);
    assertThat(((Member.Binding) members(parsed).getFirst()).value())
        .isInstanceOf(Expression.Invalid.class);
    assertThat(graph("param a = 1\nb = a").complete()).isFalse();
  }

  @Test
  void refusesWhatWouldOverflowTheStack() {
    for (String deep :
        List.of("(".repeat(50_000), "a ? b : ".repeat(50_000), "f(x: [".repeat(50_000))) {
      assertThatThrownBy(() -> expression(deep))
          .hasMessageContaining("this is nested more than 200 deep");
    }
    for (String tall :
        List.of("a" + " + a".repeat(50_000), "-".repeat(50_000) + "a", "a" + ".x".repeat(50_000))) {
      assertThatThrownBy(() -> expression(tall))
          .hasMessageContaining("this expression chains more than 500 steps");
    }
    assertThat(expression("f(".repeat(199) + "a" + ")".repeat(199)))
        .isInstanceOf(Expression.Call.class);
  }

  @Test
  void refusesWhatWouldFillTheMemory() {
    assertThatThrownBy(() -> expression("[" + "1,".repeat(4_000_000) + "]"))
        .hasMessageContaining("a file holds at most 500000 words, numbers and signs");
  }

  @Test
  void readsTenThousandBindings() {
    String chain =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "n" + (i + 1) + " = n" + i + " * 2")
            .collect(Collectors.joining("\n"));
    assertThat(members(graph(chain))).hasSize(10_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|expected a value",
        "1 +|expected a value after `+`",
        "1 2|expected nothing more after `1`, not `2`",
        "f(1|this `(` is never closed; add its `)`"
      })
  void explainsABadExpression(String text, String message) {
    assertThatThrownBy(() -> expression(text))
        .isInstanceOfSatisfying(
            InputException.class,
            e ->
                assertThat(e.diagnostics())
                    .extracting(Diagnostic::message)
                    .containsExactly(message));
  }
}
