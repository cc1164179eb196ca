package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.render.Picture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One flavour of the Java export, compiled against the JDK alone. */
record JavaHost(Flavour flavour) implements Host {
  @Override
  public String name() {
    return "java_" + flavour.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public List<Picture> draw(List<Shot> shots, Path folder) throws Exception {
    List<Picture> pictures = new ArrayList<>();
    try (var classes = ExportedClasses.kernels(shots, folder, flavour)) {
      for (Shot shot : shots) {
        try (AutoCloseable kernel = classes.create(shot, 1);
            AutoCloseable shared = classes.create(shot, 2)) {
          Picture picture = new Picture(shot.width(), shot.height());
          ExportedClasses.call(
              kernel, "render", shot.width(), shot.height(), Shot.TIME, picture.argb());
          assertThat(inQuarters(shared, shot))
              .as("%s in four rectangles on two threads", shot.name())
              .isEqualTo(picture.argb());
          // Vectors are objects until the JIT has compiled their stage, which GarbageTest waits
          // for.
          if (flavour == Flavour.PLAIN) {
            assertThat(Garbage.of(kernel, shot.width() / 4 + 1, shot.height() / 4 + 1, 1).bytes())
                .as("bytes that a frame of %s allocates", shot.name())
                .isZero();
          }
          pictures.add(picture);
        }
      }
    }
    return pictures;
  }

  /** Cut where no tile ends, and after another frame, of which nothing must be left. */
  private static int[] inQuarters(Object kernel, Shot shot) throws Exception {
    int width = shot.width();
    int height = shot.height();
    int[] argb = new int[width * height];
    ExportedClasses.call(kernel, "render", 3, 2, 0f, new int[6]);
    int[] xs = {0, width / 3 | 1, width};
    int[] ys = {0, height / 3 | 1, height};
    for (int i = 0; i < 4; i++) {
      int left = xs[i % 2];
      int top = ys[i / 2];
      int columns = xs[i % 2 + 1] - left;
      int rows = ys[i / 2 + 1] - top;
      int offset = top * width + left;
      ExportedClasses.call(
          kernel, "render", width, height, Shot.TIME, left, top, columns, rows, argb, offset,
          width);
    }
    return argb;
  }
}
