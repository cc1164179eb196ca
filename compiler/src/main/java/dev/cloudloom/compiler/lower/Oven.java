package dev.cloudloom.compiler.lower;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.lanes.Batch;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.program.Assets;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Computes the pixels of bakes, on every processor, when they are first read. The textures of the
 * latest recipes are kept for the whole process, so an editor bakes only what an edit has changed.
 */
final class Oven {
  /** At four bytes each. The newest texture stays, whatever its size. */
  private static final long MOST_PIXELS_KEPT = 24 << 20;

  private static final int MOST_KEPT = 64;

  /** Where red, green, blue and alpha are in a pixel. */
  private static final int[] SHIFTS = {16, 8, 0, 24};

  private static final SequencedMap<Recipe, Texture> KEPT = new LinkedHashMap<>();

  private Oven() {}

  /**
   * The texture of a float or a vector of floats, in 0..1. Its slices lie one below the other.
   *
   * @param value valid IR that reads only the column, the row and these images
   */
  static synchronized Texture texture(
      int width, int height, int depth, Value value, Settings images, Assets assets) {
    Recipe recipe = Recipe.of(width, height, depth, value, images);
    Texture texture = KEPT.get(recipe);
    if (texture == null) {
      Frame frame = new Frame(width, height * depth, 0, images);
      Supplier<int[]> oven = () -> bake(value, frame);
      // A recipe's text does not hold the pixels of the images that it reads.
      Supplier<int[]> kept = () -> assets.baked(recipe.toString(), width * height * depth, oven);
      texture =
          Texture.computed(width, height, depth, recipe, recipe.images().isEmpty() ? kept : oven);
    }
    KEPT.putLast(recipe, texture);
    while (KEPT.size() > MOST_KEPT
        || (KEPT.size() > 1
            && KEPT.keySet().stream().mapToLong(Recipe::pixels).sum() > MOST_PIXELS_KEPT)) {
      KEPT.pollFirstEntry();
    }
    return texture;
  }

  private static int[] bake(Value value, Frame frame) {
    Value core =
        Compiler.onDeepStack(
            () -> ExpandComposites.apply(SharedPipelines.forShaders(List.of(value))).getFirst());
    int[] argb = new int[frame.width() * frame.height()];
    AtomicInteger next = new AtomicInteger();
    int threads =
        Math.min(Runtime.getRuntime().availableProcessors(), Math.ceilDiv(argb.length, 1 << 16));
    IntStream.range(0, threads)
        .parallel()
        .forEach(_ -> Compiler.onDeepStack(() -> fill(core, frame, next, argb)));
    return argb;
  }

  /** Takes runs of pixels until none is left. */
  private static int[] fill(Value core, Frame frame, AtomicInteger next, int[] argb) {
    // The work was counted before the bake was accepted.
    Batch batch = new Batch(core, () -> {});
    batch.begin(frame);
    for (int first = next.getAndAdd(Batch.LANES);
        first < argb.length;
        first = next.getAndAdd(Batch.LANES)) {
      int[][] channels = batch.evaluate(first);
      for (int lane = 0; lane < Math.min(Batch.LANES, argb.length - first); lane++) {
        int pixel = channels.length == 4 ? 0 : 0xff000000;
        for (int i = 0; i < channels.length; i++) {
          float number = Math.clamp(Float.intBitsToFloat(channels[i][lane]), 0f, 1f);
          pixel |= Math.round(number * 255) << SHIFTS[i];
        }
        argb[first + lane] = pixel;
      }
    }
    return argb;
  }
}
