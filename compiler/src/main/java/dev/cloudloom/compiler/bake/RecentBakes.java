package dev.cloudloom.compiler.bake;

import dev.cloudloom.compiler.ir.Texture;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The most recently used bakes, so that an editor bakes only what an edit has changed. A thread
 * that wants what another is baking waits for it, and takes over if the other is cancelled.
 */
final class RecentBakes {
  /** The newest texture stays, whatever its size. */
  private static final long MOST_BYTES = 96 << 20;

  private static final int MOST_TEXTURES = 64;

  private final SequencedMap<BakeKey, Texture> textures = new LinkedHashMap<>();
  private final Set<BakeKey> inProgress = new HashSet<>();

  /** The texture for a key. Nothing is kept if {@code bake} throws. */
  Texture get(BakeKey key, Supplier<Texture> bake) {
    Texture texture = findOrClaim(key);
    if (texture == null) {
      try {
        texture = bake.get();
        keep(key, texture);
      } finally {
        release(key);
      }
    }
    return texture;
  }

  /** Null if it is now the caller's job to bake it. */
  private synchronized @Nullable Texture findOrClaim(BakeKey key) {
    try {
      while (inProgress.contains(key)) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    Texture texture = textures.get(key);
    if (texture == null) {
      inProgress.add(key);
    } else {
      textures.putLast(key, texture);
    }
    return texture;
  }

  private synchronized void keep(BakeKey key, Texture texture) {
    textures.putLast(key, texture);
    while (textures.size() > MOST_TEXTURES || (textures.size() > 1 && bytes() > MOST_BYTES)) {
      textures.pollFirstEntry();
    }
  }

  private synchronized void release(BakeKey key) {
    inProgress.remove(key);
    notifyAll();
  }

  private long bytes() {
    return textures.values().stream()
        .mapToLong(it -> (long) it.pixelCount() * it.channels() * it.format().bytes())
        .sum();
  }
}
