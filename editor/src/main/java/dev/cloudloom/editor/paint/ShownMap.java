package dev.cloudloom.editor.paint;

import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.render.Picture;
import org.jspecify.annotations.Nullable;

/** A map in the colours that a brush shows it in. A move of the brush changes few of its pixels. */
final class ShownMap {
  private Texture map = Texture.WHITE;
  private Brush.@Nullable Mode mode;
  private Picture picture = new Picture(1, 1);

  /** The picture is the caller's only until the next call. */
  Picture of(Texture pixels, Brush brush) {
    Texture next = pixels.convertedTo(ImageFormat.BYTE);
    boolean resized = next.width() != map.width() || next.height() != map.height();
    boolean whole = resized || brush.mode() != mode;
    if (resized) {
      picture = new Picture(next.width(), next.height());
    }
    int[] argb = picture.argb();
    for (int i = 0; i < argb.length; i++) {
      if (whole || next.argb(i) != map.argb(i)) {
        argb[i] = brush.shown(next.argb(i));
      }
    }
    map = next;
    mode = brush.mode();
    return picture;
  }
}
