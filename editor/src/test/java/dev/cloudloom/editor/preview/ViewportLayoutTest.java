package dev.cloudloom.editor.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.editor.preview.ViewportLayout.Size;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.Test;

class ViewportLayoutTest {
  private static final ViewportLayout FITTED =
      ViewportLayout.NONE.of(new Size(700, 400), new Size(256, 64), 1, true);

  @Test
  void aCrispPictureIsFittedAtAWholeScale() {
    assertThat(FITTED.scale()).isEqualTo(2);
    assertThat(FITTED.origin(0)).isEqualTo(new Point2D(94, 136));
    assertThat(FITTED.visible()).isEqualTo(new SampleGrid(0, 0, 1, 256, 64));
    assertThat(FITTED.spot(new Point2D(97, 137))).contains(new ViewportLayout.Spot(0, 1, 0));
    assertThat(FITTED.spot(new Point2D(90, 137))).isEmpty();
  }

  @Test
  void zoomingHoldsThePixelUnderThePointerAndDrawsOnlyWhatIsSeen() {
    ViewportLayout close = FITTED.zoomed(8);
    var pointer = new Point2D(503, 150);
    ViewportLayout closer = close.stepped(true, pointer);
    assertThat(closer.scale()).isEqualTo(12);
    assertThat(closer.spot(pointer)).isEqualTo(close.spot(pointer));
    assertThat(closer.visible().columns()).isBetween(59, 60);
    assertThat(closer.panned(new Point2D(1e5, 1e5)).origin(0)).isEqualTo(Point2D.ZERO);
    assertThat(FITTED.zoomed(3).stepped(false, pointer)).isEqualTo(FITTED);
  }

  @Test
  void aHugePictureIsDrawnNoFinerThanTheScreen() {
    assertThat(FITTED.of(new Size(400, 400), new Size(16384, 16384), 1, true).visible().columns())
        .isBetween(400, 420);
  }

  @Test
  void instancesTakeTheArrangementThatShowsThemLargest() {
    ViewportLayout wide = FITTED.of(new Size(300, 400), new Size(256, 64), 4, true);
    assertThat(wide.cell(3).getMinX()).isEqualTo(wide.cell(0).getMinX());
    ViewportLayout square = FITTED.of(new Size(300, 300), new Size(64, 64), 4, true);
    assertThat(square.spot(new Point2D(200, 200)).orElseThrow().instance()).isEqualTo(3);
  }
}
