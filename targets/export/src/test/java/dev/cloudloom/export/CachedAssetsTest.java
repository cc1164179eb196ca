package dev.cloudloom.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Assets;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.nodes.StandardLibrary;
import dev.cloudloom.render.DiskCache;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CachedAssetsTest {
  @TempDir Path folder;

  private Assets assets(String build) {
    return new CachedAssets(new AssetFiles(), new DiskCache(folder, 1 << 20), build);
  }

  @Test
  void givesBackTheSamePixelsOnlyForTheSameRecipeAndBuild() {
    int[] first = {0xff800000, 0x00fe0102, -1};
    int[] second = {0xff000000, 0xff000000, 0xff010000};
    assertThat(assets("a").baked("noise", 3, () -> first)).isEqualTo(first);
    assertThat(assets("a").baked("noise", 3, () -> second)).isEqualTo(first);
    assertThat(assets("b").baked("noise", 3, () -> second)).isEqualTo(second);
    assertThat(assets("a").baked("cells", 3, () -> second)).isEqualTo(second);
  }

  private int red(String field, int side) {
    String text =
        "cloudloom 1 graph g : canvas { output color = bake(%s, size: %s) }".formatted(field, side);
    Program program =
        new Compiler(new StandardLibrary(), assets("a"))
            .compile(new Source("g", text), folder, Overrides.NONE);
    try (Renderer renderer = Engine.REFERENCE.open(program, 1)) {
      return renderer.draw(Frame.of(program).withSize(1, 1)).argb()[0] >> 16 & 255;
    }
  }

  @Test
  void eachFieldAndSizeHasAnEntryOfItsOwn() {
    assertThat(red("uv.x * 0.4", 3)).isEqualTo(51);
    assertThat(red("uv.x * 0.8", 3)).isEqualTo(102);
    assertThat(red("uv.x * 0.8", 5)).isEqualTo(102);
    assertThat(folder.toFile().list()).hasSize(3);
  }
}
