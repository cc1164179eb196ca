package dev.cloudloom.editor.code;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.editor.preview.PreviewFixture;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.export.Target;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.graph.DefinitionId;
import dev.cloudloom.graph.GraphModel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratedListingTest {
  private static final Source SOURCE =
      new Source(
          "test.cloud",
          PreviewFixture.canvas(
              """
      param wave_gain: float = 2
      first = uv.x * 17.25 + uv.y
      second = max(first * first, 0.625) * wave_gain
      output color = vec3(first, second, second)
      """));

  @ParameterizedTest
  @EnumSource(Target.class)
  void aNodesLinesAreThoseThatComputeIt(Target target) {
    Compiler compiler = Graphs.compiler();
    GeneratedListing listing =
        GeneratedListing.of(
            target,
            compiler.compile(SOURCE, Path.of(""), Overrides.NONE),
            GraphModel.of(SOURCE, compiler.catalogue(Path.of("")), DefinitionId.GRAPH));
    String file = listing.files().keySet().iterator().next();
    List<String> lines = requireNonNull(listing.files().get(file)).lines().toList();
    Function<String, String> marked =
        id ->
            listing.linesOf(file, List.of(id)).stream()
                .map(lines::get)
                .collect(Collectors.joining("\n"));

    assertThat(marked.apply("first")).contains("17.25").doesNotContain("0.625");
    assertThat(marked.apply("second")).contains("0.625").doesNotContain("17.25");
    assertThat(marked.apply("wave_gain").lines())
        .hasSizeGreaterThan(1)
        .allMatch(line -> line.matches("(?i).*wave_?gain.*"));
  }
}
