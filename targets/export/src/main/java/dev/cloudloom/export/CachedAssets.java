package dev.cloudloom.export;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.program.Assets;
import dev.cloudloom.render.DiskCache;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Assets whose baked pixels outlast the process, for as long as the build is the same. */
record CachedAssets(Assets files, DiskCache cache, String build) implements Assets {
  private static final int BLACK = 0xff000000;

  @Override
  public Texture image(String name, byte[] content) {
    return files.image(name, content);
  }

  @Override
  public Texture palette(String name, byte[] content) {
    return files.palette(name, content);
  }

  @Override
  public int[] baked(String recipe, int count, Supplier<int[]> oven) {
    int[] argb = new int[count];
    Arrays.fill(argb, BLACK);
    cache
        .entry(build + " " + recipe, () -> channels(oven.get()))
        .forEach(
            (name, bytes) -> {
              int shift = Integer.parseInt(name);
              for (int i = 0; i < count; i++) {
                argb[i] ^= Byte.toUnsignedInt(bytes[i]) << shift;
              }
            });
    return argb;
  }

  /** Those that differ from opaque black, by their place in a pixel. Most bakes have one. */
  private static Map<String, byte[]> channels(int[] argb) {
    Map<String, byte[]> channels = new HashMap<>();
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      byte[] bytes = new byte[argb.length];
      for (int i = 0; i < argb.length; i++) {
        bytes[i] = (byte) ((argb[i] ^ BLACK) >>> shift);
      }
      if (!Arrays.equals(bytes, new byte[argb.length])) {
        channels.put(Integer.toString(shift), bytes);
      }
    }
    return channels;
  }
}
