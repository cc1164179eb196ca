package dev.cloudloom.compiler.bake;

import dev.cloudloom.compiler.ir.Fingerprint;
import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.program.RenderPass;
import dev.cloudloom.compiler.program.Settings;
import java.util.ArrayList;
import java.util.List;

/**
 * Everything that decides a bake's pixels. It holds no names or places, so it stays equal through
 * any edit that leaves the pixels alone.
 *
 * @param code the {@link Fingerprint} of the pass's roots
 * @param inputs the images that they read, in order
 */
record BakeKey(
    int width,
    int height,
    int depth,
    ImageFormat format,
    boolean bleeds,
    String code,
    List<Texture> inputs) {
  /** The key of a pass that reads these images. */
  static BakeKey of(RenderPass pass, Settings images) {
    List<Texture> inputs = new ArrayList<>();
    String code =
        Fingerprint.of(
            pass.roots(),
            input -> {
              inputs.add(images.texture(input));
              return input.sampling().toString();
            });
    RenderPass.OwnImage image = pass.image();
    return new BakeKey(
        image.width(), image.height(), image.depth(), image.format(), image.bleeds(), code, inputs);
  }
}
