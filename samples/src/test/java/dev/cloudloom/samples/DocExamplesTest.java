package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.nodes.StandardLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every {@code cloud} code block in the README and the docs is a whole file that compiles. */
class DocExamplesTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```cloud\n(.*?)^```");

  private final Compiler compiler = new Compiler(new StandardLibrary(), new AssetFiles());

  @TestFactory
  List<DynamicTest> compile() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(top, docs)
              .filter(path -> path.toString().endsWith(".md"))
              .sorted()
              .toList()) {
        String text = Files.readString(page);
        EXAMPLE
            .matcher(text)
            .results()
            .forEach(
                example ->
                    tests.add(
                        test(
                            page,
                            text.substring(0, example.start(1)).lines().count(),
                            example.group(1))));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  /** Each example on the page about fields is followed by its picture. */
  @TestFactory
  Stream<DynamicTest> theFieldsPageShowsWhatItsExamplesDraw() throws IOException {
    Path page = ROOT.resolve("docs/fields.md");
    String text = Files.readString(page);
    return EXAMPLE
        .matcher(text)
        .results()
        .map(example -> TestGraphs.compile(new Source(page.toString(), example.group(1))))
        .map(
            program ->
                DynamicTest.dynamicTest(
                    program.name(),
                    () -> {
                      String picture = "fields/" + program.name() + ".png";
                      assertThat(text).contains("(" + picture + ")");
                      SavedGraphsTest.assertDraws(program, 0, page.resolveSibling(picture));
                    }));
  }

  /** Blank lines stand for the page above the example, so that errors have the page's numbers. */
  private DynamicTest test(Path page, long linesAbove, String example) {
    Source source = new Source(page.toString(), "\n".repeat((int) linesAbove) + example);
    return DynamicTest.dynamicTest(
        page + ":" + linesAbove,
        () ->
            assertThatCode(() -> compiler.check(source, page.resolveSibling("")))
                .doesNotThrowAnyException());
  }
}
