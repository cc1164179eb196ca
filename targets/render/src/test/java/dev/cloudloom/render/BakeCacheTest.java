package dev.cloudloom.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakeCacheTest {
  @TempDir Path folder;

  private BakeCache cache(String build) {
    return new BakeCache(new DiskCache(folder, 1 << 20), build);
  }

  @Test
  void givesBackTheSamePixelsOnlyForTheSameKeyAndBuild() {
    byte[] first = {1, -2, 3};
    byte[] second = {4, 5, 6};
    assertThat(cache("a").get("noise", () -> first)).isEqualTo(first);
    assertThat(cache("a").get("noise", () -> second)).isEqualTo(first);
    assertThat(cache("b").get("noise", () -> second)).isEqualTo(second);
    assertThat(cache("a").get("cells", () -> second)).isEqualTo(second);
  }
}
