package dev.cloudloom.editor.search;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.check.Fit;
import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.Definition;
import dev.cloudloom.compiler.graph.GraphModel;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.compiler.graph.Types;
import dev.cloudloom.compiler.graph.edit.Draft;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  private static final GraphModel EMPTY =
      GraphModel.of(
          new Source("", "cloudloom 1 graph g : canvas { output color = 0 }"),
          Graphs.compiler().catalogue(Path.of("")),
          Definition.GRAPH);
  private static final List<Offer> OFFERS = Offers.in(EMPTY);

  private static List<String> find(String query, ToIntFunction<Offer> fit) {
    return new Search(OFFERS, fit).find(query).stream().map(Offer::title).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "fbm,fbm",
    "Gradient noise,gradient_noise",
    "lerp,mix",
    "voronoi,worley_noise",
    "brownian,fbm",
    "*,Multiply",
    "loop,Repeat loop",
    "uv * 2,uv * 2"
  })
  void findsByNameSynonymOrDocumentation(String query, String title) {
    assertThat(find(query, _ -> 0)).startsWith(title);
  }

  @Test
  void aWireIsOfferedOnlyWhatFits() {
    assertThat(find("", offer -> offer.fitOf(Optional.of(ValueType.Resource.GRADIENT))))
        .contains("lookup")
        .doesNotContain("fbm", "Multiply", "time");
    assertThat(find("", offer -> offer.fitInto(List.of(ValueType.Numeric.BOOL))))
        .contains("between", "Greater than")
        .doesNotContain("fbm", "uv");
  }

  @Test
  void everyOfferCanBeAdded() {
    for (Offer offer : OFFERS) {
      var draft = new Draft(EMPTY, Map.of(), Types.NONE);
      String id = offer.maker().add(draft, new Point(3, 4));
      assertThat(draft.finish().places()).as(offer.title()).containsEntry(id, new Point(3, 4));
    }
  }

  @Test
  void synonymsNameNodesOrBuiltInsAndEachBuiltInIsDescribed() throws IOException {
    var words = new Properties();
    try (InputStream in = requireNonNull(Offers.class.getResourceAsStream("synonyms.properties"))) {
      words.load(in);
    }
    assertThat(OFFERS).map(Offer::title).contains("world").doesNotContain("sun_direction");
    GraphModel node =
        EMPTY.withText("cloudloom 1 node n() -> float { return 0 }").view(new Definition("n", 0));
    assertThat(Offers.in(node)).map(Offer::title).containsAll(words.stringPropertyNames());
    assertThat(words.stringPropertyNames()).containsAll(Fit.builtins());
  }
}
