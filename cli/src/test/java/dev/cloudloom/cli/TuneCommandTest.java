package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.Png;
import dev.cloudloom.compiler.ir.Texture;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class TuneCommandTest extends CommandTest {
  private static final String VOLUME =
      """
      cloudloom 1

      graph a : surface {
        // Stays.
        glow = repeat i in 200 carry (x = direction.y) { next x = sin(x) * 0.5 + direction.x }
        output color = sample(texture("art.png"), vec2(0)).rgb * (glow * 0.2 + 0.5)
      }
      """;

  @Test
  void aTunedGraphKeepsItsCommentsAndLineEndsAndFindsItsFilesFromAnotherFolder()
      throws IOException {
    Files.write(folder.resolve("art.png"), Png.encode(Texture.WHITE));
    Files.writeString(folder.resolve("a.cloud"), VOLUME.replace("\n", "\r\n"));
    succeed("tune ~/a.cloud --speedup 3 --size 64x36 -o ~/out/b.cloud");
    assertThat(Files.readString(folder.resolve("out/b.cloud")))
        .contains("  // Stays.\r\n", "\"../art.png\"")
        .containsPattern("cached = cache\\(glow.x, detail: [\\d.]+\\)\r\n");
    succeed("check ~/out/b.cloud");
  }

  @Test
  void itReplacesNoOtherGraphAndWritesNothingWhereNothingWins() throws IOException {
    graph("a", "output color = uv.x");
    Files.writeString(folder.resolve("b.cloud"), "mine");
    assertThat(refuse("tune ~/a.cloud --speedup 10 -o ~/b.cloud")).contains("--force");
    assertThat(refuse("tune ~/a.cloud --speedup 10 -o ~/b.cloud --force"))
        .contains("no cache makes `a` 10 times cheaper");
    assertThat(folder.resolve("b.cloud")).hasContent("mine");
  }
}
