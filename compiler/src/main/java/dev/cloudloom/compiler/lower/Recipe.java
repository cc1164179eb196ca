package dev.cloudloom.compiler.lower;

import dev.cloudloom.compiler.ir.Fingerprint;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Settings;
import java.util.ArrayList;
import java.util.List;

/**
 * All that decides a bake's pixels, and no name or place. So it stays equal through any edit that
 * does not change them.
 *
 * @param steps the value's {@link Fingerprint}
 * @param images those that it reads, in order
 */
record Recipe(int width, int height, int depth, String steps, List<Setting> images) {
  /** For a value that reads no parameter but these images. */
  static Recipe of(int width, int height, int depth, Value value, Settings images) {
    List<Setting> read = new ArrayList<>();
    String steps =
        Fingerprint.of(
            List.of(value),
            image -> {
              read.add(images.get(image));
              return image.sampling().toString();
            });
    return new Recipe(width, height, depth, steps, read);
  }

  long pixels() {
    return (long) width * height * depth;
  }
}
