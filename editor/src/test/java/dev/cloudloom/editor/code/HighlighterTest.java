package dev.cloudloom.editor.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HighlighterTest {
  /** Each run that is not plain, as {@code styles:text}. */
  private static List<String> styled(String text, Highlighter.Underline... errors) {
    List<String> found = new ArrayList<>();
    int at = 0;
    for (List<Highlighter.Run> line : Highlighter.CLOUD.lines(text, List.of(errors))) {
      for (Highlighter.Run run : line) {
        if (!run.styles().equals(List.of("plain"))) {
          found.add(String.join("+", run.styles()) + ":" + text.substring(at, at + run.length()));
        }
        at += run.length();
      }
      at++;
    }
    assertThat(at).isEqualTo(text.length() + 1);
    return found;
  }

  @Test
  void wordsAreStyledByWhereTheyStand() {
    assertThat(
            styled(
                "param größe2: float = 1e-3 in 0..1 // in\nlimit = f(a.next, \"//\", #fff) /* open\nto the end"))
        .containsExactly(
            "keyword:param",
            "type:float",
            "number:1e-3",
            "keyword:in",
            "number:0",
            "number:1",
            "comment:// in",
            "call:f",
            "string:\"//\"",
            "number:#fff",
            "comment:/* open",
            "comment:to the end");
  }

  @Test
  void anErrorThatHasNoTextMarksWhatIsBeforeIt() {
    assertThat(
            styled(
                "a = nois +\n", new Highlighter.Underline(4, 8), new Highlighter.Underline(11, 11)))
        .containsExactly("plain+wrong:nois", "plain+wrong:+");
  }

  @Test
  void aSpliceLeavesTheCommonEndsAlone() {
    assertThat(TextDiff.between("a = 0.5\nb", "a = 0.75\nb")).isEqualTo(new TextDiff(6, 6, "7"));
    assertThat(TextDiff.between("aaa", "aa")).isEqualTo(new TextDiff(2, 3, ""));
  }
}
