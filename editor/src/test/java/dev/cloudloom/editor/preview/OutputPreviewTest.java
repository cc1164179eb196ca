package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.NodeGeometry;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.render.Picture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputPreviewTest {
  private static final String GRAPH =
      PreviewFixture.canvas(
              """
      param gain: float = 3
      parts = split(pixel.x * gain)
      factor = abs(0.25)
      unused = factor * pixel.y
      broken = abs(missing)
      left = pixel.x < 4
      sum = repeat i in 4 carry (total = 10.0) {
        step = total + i + pixel.y
        next total = step
      }
      output color = abs(parts.part + sum * 0)
      """)
          + """
      node split(value: float) -> (whole: float, part: float) {
        below = floor(value)
        output whole = below
        output part = value - below
      }
      """;

  private static String probe(PreviewFixture fixture, String node, String port)
      throws InterruptedException {
    fixture.viewSettings.showOutput(new Pin(node, port));
    return fixture.drawn().probe(0, 2, 1);
  }

  @Test
  void anyOutputShowsItsOwnValue() throws InterruptedException {
    try (var fixture = new PreviewFixture(GRAPH)) {
      assertThat(probe(fixture, "parts", "whole")).isEqualTo("7");
      assertThat(probe(fixture, "parts", "part")).isEqualTo("0.5");
      assertThat(probe(fixture, "unused", "")).isEqualTo("0.375");
      assertThat(probe(fixture, "left", "")).isEqualTo("true");
      assertThat(probe(fixture, "gain", "")).isEqualTo("3");
      assertThat(probe(fixture, "sum", "total")).isEqualTo("22");
      assertThat(probe(fixture, "sum.step", "")).as("the first turn").isEqualTo("11.5");
      assertThat(probe(fixture, "sum.repeat", "total")).isEqualTo("10");

      fixture.document.navigation().enter("parts");
      assertThat(fixture.viewSettings.output()).isNull();
      assertThat(probe(fixture, "value", "")).isEqualTo("7.5");
      assertThat(probe(fixture, "below", "")).isEqualTo("7");
    }
  }

  @Test
  void itFollowsValuesWithoutCompilingAndEndsWithItsNode() throws InterruptedException {
    try (var fixture = new PreviewFixture(GRAPH)) {
      assertThat(probe(fixture, "unused", "")).isEqualTo("0.375");
      assertThat(fixture.drawn().pass().range())
          .isEqualTo(new DisplayRange(0, 4, FieldSlice.NEAREST));
      int compiles = fixture.scheduler.compiles();
      fixture.replace("0.25", "0.5");
      assertThat(fixture.drawn().probe(0, 2, 1)).isEqualTo("0.75");
      assertThat(fixture.scheduler.compiles()).isEqualTo(compiles);

      fixture.replace("unused =", "other =");
      assertThat(fixture.viewSettings.output()).isNull();
    }
  }

  @Test
  void aFaultyNodeSaysWhyItHasNoPicture() throws InterruptedException {
    try (var fixture = new PreviewFixture(GRAPH)) {
      fixture.viewSettings.showOutput(new Pin("broken", ""));
      fixture.settle();
      assertThat(fixture.viewSettings.output()).isNull();
      assertThat(fixture.document.notice()).contains("has no error");
    }
  }

  @Test
  void nodesOnTheScreenGetThumbnailsWhateverIsWrongElsewhere() throws InterruptedException {
    try (var fixture = new PreviewFixture(GRAPH.replace("sum * 0", "broken"));
        var thumbnails = fixture.thumbnails()) {
      thumbnails.show(List.of("left", "broken", "unused", "factor"));
      fixture.owner.await(() -> !thumbnails.isBusy());
      Picture left = requireNonNull(thumbnails.get("left")).picture();
      assertThat(List.of(left.argb(0, 0), left.argb(left.width() - 1, 0)))
          .containsExactly(0xffffffff, 0xff000000);
      assertThat(requireNonNull(thumbnails.get("unused")).caption()).isEqualTo("0 … 4");
      assertThat(requireNonNull(thumbnails.get("factor")).caption()).isEqualTo("0.25");
      assertThat(thumbnails.get("broken")).isNull();
      assertThat(thumbnails.get("parts")).isNull();

      fixture.replace("0.25", "0.5");
      fixture.owner.await(() -> !thumbnails.isBusy());
      assertThat(requireNonNull(thumbnails.get("factor")).caption()).isEqualTo("0.5");
    }
  }

  @Test
  void theLibrarysNodesHaveThumbnailsInside() throws InterruptedException {
    try (var fixture =
            new PreviewFixture(PreviewFixture.canvas("noise = fbm()\noutput color = noise"));
        var thumbnails = fixture.thumbnails()) {
      fixture.document.navigation().enter("noise");
      List<String> ids =
          fixture.document.graph().nodes().stream()
              .filter(NodeGeometry::hasThumbnail)
              .map(GraphNode::id)
              .toList();
      thumbnails.show(ids);
      fixture.owner.await(() -> !thumbnails.isBusy());
      assertThat(ids).hasSizeGreaterThan(2).allMatch(id -> thumbnails.get(id) != null);
    }
  }

  @Test
  void aFieldOfSpaceIsSlicedWhereThereIsSomethingToSee() throws InterruptedException {
    try (var fixture =
        new PreviewFixture(
            "cloudloom 1 graph test : sky { layer = float(point.y > 1500 && point.y < 3000) output color = 0.5 }")) {
      fixture.viewSettings.showOutput(new Pin("layer", ""));
      PreviewResult.Rendering pass = fixture.drawn().pass();
      assertThat(pass.range().words()).matches("\\d000 away");
      assertThat(pass.pictures().getFirst().argb()).contains(0xff000000, 0xffffffff);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0.2, 0.7, 0, 1",
    "-0.1, 1.2, 0, 1",
    "-0.93, 0.98, -1, 1",
    "0.5, 511.5, 0, 600",
    "-0.018, 0.019, -0.02, 0.02",
    "30, 30, 30, 40"
  })
  void levelsAreRoundNumbers(double least, double most, double low, double high) {
    DisplayRange range = DisplayRange.around(new double[] {least, most}, FieldSlice.NEAREST);
    assertThat(range.low()).isCloseTo(low, within(1e-9));
    assertThat(range.high()).isCloseTo(high, within(1e-9));
  }
}
