package dev.cloudloom.render;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.bake.TextureBaker;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Keeps baked pixels on disk, for later runs of the same build of Cloudloom.
 *
 * @param build see {@link DiskCache#build}
 */
public record BakeCache(DiskCache cache, String build) implements TextureBaker.Store {
  private static final String PIXELS = "pixels";

  /** A baker with the user's cache, if this build can be told from others. */
  public static TextureBaker baker() {
    String build = DiskCache.build();
    return build == null ? TextureBaker.IN_MEMORY : baker(build);
  }

  /** The same for a caller that knows which build this is. */
  public static TextureBaker baker(String build) {
    return new TextureBaker(new BakeCache(DiskCache.ofUser("bakes"), build));
  }

  @Override
  public byte[] get(String key, Supplier<byte[]> bake) {
    return requireNonNull(
        cache.entry(build + " " + key, () -> Map.of(PIXELS, bake.get())).get(PIXELS));
  }
}
