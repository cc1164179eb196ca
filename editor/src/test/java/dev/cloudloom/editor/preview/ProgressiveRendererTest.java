package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgressiveRendererTest {
  private static Program compile(String kind, String members) {
    return Graphs.compiler()
        .compile(
            new Source("test.cloud", "cloudloom 1 graph test : " + kind + " { " + members + " }"),
            Path.of(""),
            Overrides.NONE);
  }

  private static PreviewResult draw(
      ProgressiveRenderer renderer, PreviewSubject subject, SampleGrid grid, double nanos) {
    return requireNonNull(
        renderer.draw(
            PreviewRequest.of(subject, 0, grid), 2, ProgressiveRenderer.Budget.of(nanos)));
  }

  private static void assertClose(int actual, int expected) {
    for (int shift = 0; shift < 32; shift += 8) {
      assertThat(actual >>> shift & 255)
          .as("%08x for %08x", actual, expected)
          .isCloseTo(expected >>> shift & 255, within(1));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      canvas  | param g: gradient = gradient(0, #124, 1, #f80) output color = vec4(lookup(g, uv.x).rg, fract(world.x / 7 + time / 3), pixel.y / resolution.y) output discard = pixel.x < 3 preview { size = vec2(24, 12) camera_2d = vec2(5, 9) }
      sky     | param camera_tint: color = #8040c0 output color = abs(direction) * camera_tint.rgb * sun_direction.y preview { size = vec2(24, 12) }
      surface | output color = vec3(uv, 0.5) preview { size = vec2(24, 12) mesh = plane mesh_size = 20 look_at = vec3(0, 0, -9) }
      """)
  void anyGridHoldsThePixelsOfTheReference(String kind, String members) {
    Program program = compile(kind, members);
    PreviewSubject subject = PreviewSubject.of(program, program.defaults());
    try (var renderer = new ProgressiveRenderer(PreviewDevice::best, () -> {});
        Renderer reference = Engine.REFERENCE.open(program, 1)) {
      Picture expected = reference.draw(Frame.of(program).withTime(2));
      Picture whole = draw(renderer, subject, subject.whole(), 1e12).pass().pictures().getFirst();
      IntStream.range(0, 24 * 12).forEach(i -> assertClose(whole.argb()[i], expected.argb()[i]));

      Picture part =
          draw(renderer, subject, new SampleGrid(4, 2, 3, 5, 3), 1e12).pass().pictures().getFirst();
      IntStream.range(0, 15)
          .forEach(i -> assertClose(part.argb()[i], expected.argb(5 + i % 5 * 3, 3 + i / 5 * 3)));
    }
  }

  @Test
  void aSmallBudgetGivesFewerPixelsOfTheSameRectangle() {
    Program program = compile("canvas", "output color = vec3(uv, 0)");
    PreviewSubject subject = PreviewSubject.of(program, program.defaults());
    try (var renderer = new ProgressiveRenderer(PreviewDevice::best, () -> {})) {
      PreviewResult coarse = draw(renderer, subject, subject.whole(), 1000);
      assertThat(coarse.pass().coarseness()).isGreaterThan(1);
      assertThat(coarse.grid().width()).isGreaterThanOrEqualTo(512);
      assertThat(coarse.pass().pictures().getFirst().width())
          .isEqualTo(Math.ceilDiv(512, coarse.pass().coarseness()));
      assertThat(draw(renderer, subject, subject.whole(), 1e12).pass().coarseness()).isOne();
    }
  }

  /** The preview's own uniforms include one called {@code grid}. */
  @Test
  void aPreviewDrawsTheBakesThatItReads() {
    String body = "grid = bake(bake(0.4, size: 2), size: 2)  output color = grid";
    assertThat(StillPictures.of(compile("canvas", body), 2, 1).argb()).containsOnly(0xff666666);
  }

  @Test
  void aStillHasAllOfThePreview() {
    Picture still =
        StillPictures.of(
            compile("canvas", "output color = pixel.x > 128 && pixel.x < 384 ? #f00 : #00f"),
            8,
            16);
    assertThat(still.width()).isEqualTo(8);
    assertThat(new int[] {still.argb(0, 0), still.argb(4, 0), still.argb(7, 0)})
        .containsExactly(0xff0000ff, 0xffff0000, 0xff0000ff);
  }
}
