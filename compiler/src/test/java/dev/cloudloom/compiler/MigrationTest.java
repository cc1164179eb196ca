package dev.cloudloom.compiler;

import static dev.cloudloom.compiler.Clouds.COMPILER;
import static dev.cloudloom.compiler.Clouds.canvas;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MigrationTest {
  @TempDir Path folder;

  private static Source source(int version, String text) {
    return new Source("g.cloud", "cloudloom " + version + " " + text);
  }

  private float value(Source source) {
    return Clouds.pixel(COMPILER.compile(source, folder, Overrides.NONE))[0];
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bake(uv.x - 3, size: 4)                      | 0    | -2.5
          bake(uv.x * 900, size: 4)                    | 1    | 450
          bake(uv.x * 1e7, size: 4) / 1e5              | 0    | 50
          bake_3d(point.x - 3, size: 4)                | 0    | -2.5
          bake(uv.x - 3, size: 4, high: 2)             | 0    | -2.5
          bake(uv.x + 3, size: 4, low: -1)             | 1    | 3.5
          bake(uv.x - 3, size: 4, low: -1)             | -1   | -1
          bake(uv.x - 3, size: 4, low: -1, high: 1)    | -1   | -1
          bake(uv.x - 3, size: 4, exact: true)         | 0    | -2.5
          bake(-3, size: 4, overlap: 0.5)              | 0    | -3
          bake(vec3(uv, -7), size: 4).z                | 0    | -7
          """)
  void aBakeKeepsItsRangeFromVersion2(String bake, float first, float second) {
    String graph = canvas("output color = " + bake);
    Source upgraded = new Source("g.cloud", COMPILER.upgrade(source(1, graph), folder));
    assertThat(value(source(1, graph))).isCloseTo(first, within(1e-3f)).isEqualTo(value(upgraded));
    assertThat(value(source(2, graph))).isCloseTo(second, within(1e-3f));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bake(x)                          | bake(x, low: 0, high: 1)
          bake(x,)                         | bake(x, low: 0, high: 1,)
          bake(((x + 1)) /* :) */ )        | bake(((x + 1)), low: 0, high: 1 /* :) */ )
          (bake(x /* 🌧 */, high: 2))      | (bake(x /* 🌧 */, high: 2, low: 0))
          bake(x, uv, 8, 1, 0, -1)         | bake(x, uv, 8, 1, 0, -1, high: 1)
          bake(x, high: 2, low: 1)         | bake(x, high: 2, low: 1)
          bake(bake(x))                    | bake(bake(x, low: 0, high: 1), low: 0, high: 1)
          """)
  void upgradingInsertsOnlyWhatIsMissing(String before, String after) {
    assertThat(COMPILER.upgrade(source(1, canvas("x = uv.x output color = " + before)), folder))
        .isEqualTo(source(2, canvas("x = uv.x output color = " + after)).text());
  }

  @Test
  void aCurrentFileIsLeftAlone() {
    Source current = source(2, canvas("output color = bake(uv.x)"));
    assertThat(COMPILER.upgrade(current, folder)).isEqualTo(current.text());
  }

  @Test
  void aUsersOwnBakeIsLeftAlone() throws IOException {
    String node = "node bake(x: float) -> float { return x }\n";
    Files.writeString(folder.resolve("own.cloud"), "cloudloom 2 " + node);
    for (String head : new String[] {node, "import \"own.cloud\"\n"}) {
      String text = head + canvas("output color = bake(-3)");
      assertThat(value(source(1, text))).isEqualTo(-3);
      assertThat(COMPILER.upgrade(source(1, text), folder)).isEqualTo(source(2, text).text());
    }
  }

  @Test
  void upgradingNeedsEveryImport() {
    Source source = source(1, "import \"gone.cloud\"\n" + canvas("output color = bake(1)"));
    assertThatThrownBy(() -> COMPILER.upgrade(source, folder))
        .hasMessageContaining("gone.cloud: no such file");
  }

  @ParameterizedTest
  @CsvSource({"1, 2, 0", "2, 1, -3"})
  void eachFileKeepsItsOwnVersion(int library, int graph, float expected) throws IOException {
    Files.writeString(
        folder.resolve("parts.cloud"),
        source(library, "node part() -> float { return bake(-3.0, size: 2) }").text());
    assertThat(value(source(graph, "import \"parts.cloud\"" + canvas("output color = part()"))))
        .isEqualTo(expected);
  }

  @Test
  void placesAreThoseOfTheFileAsWritten() {
    Source source = source(1, canvas("a = bake(uv.x) + bake(uv.y) output color = a * missing"));
    Inspection found = COMPILER.inspect(source, folder);
    assertThat(found.diagnostics())
        .singleElement()
        .extracting(each -> each.span())
        .isEqualTo(spanOf(source, "missing"));
    assertThat(found.types()).containsKey(spanOf(source, "bake(uv.x) + bake(uv.y)"));
  }

  private static Span spanOf(Source source, String text) {
    int start = source.text().indexOf(text);
    return new Span(source, start, start + text.length());
  }
}
