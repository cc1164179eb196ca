package dev.cloudloom.export.bake;

import dev.cloudloom.assets.Png;
import dev.cloudloom.assets.Radiance;
import java.nio.file.Path;
import java.util.Locale;

/** What one frame can be written as. */
public enum Still {
  PNG,
  /** For the pixels of a program from {@link Panorama#of} that was asked for this. */
  HDR;

  public static Still of(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".hdr") ? HDR : PNG;
  }

  public byte[] encode(int width, int height, int[] pixels) {
    return switch (this) {
      case PNG -> Png.encode(width, height, pixels);
      case HDR -> Radiance.encode(width, height, pixels);
    };
  }
}
