package dev.cloudloom.editor.ui;

import dev.cloudloom.render.Picture;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/** Brings pictures into JavaFX. */
public final class FxImages {
  private FxImages() {}

  public static WritableImage of(Picture picture) {
    return into(null, picture);
  }

  /** Fills an image again if it has the size, which spares an animation its garbage. */
  public static WritableImage into(@Nullable WritableImage spare, Picture picture) {
    int width = picture.width();
    int height = picture.height();
    WritableImage image =
        spare != null && spare.getWidth() == width && spare.getHeight() == height
            ? spare
            : new WritableImage(width, height);
    image
        .getPixelWriter()
        .setPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), picture.argb(), 0, width);
    return image;
  }
}
