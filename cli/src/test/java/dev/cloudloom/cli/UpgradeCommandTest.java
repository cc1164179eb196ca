package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class UpgradeCommandTest extends CommandTest {
  @Test
  void changesOnlyTheVersionAndWhatItWouldChange() throws IOException {
    String text =
        "\uFEFFcloudloom 1 // mine\r\ngraph a:canvas{\r\n\toutput color=bake(uv.x // wide\r\n)\r\n}";
    Path file = Files.writeString(folder.resolve("a.cloud"), text);
    String upgraded = text.replace("loom 1", "loom 2").replace("uv.x", "uv.x, low: 0, high: 1");
    for (int run = 0; run < 2; run++) {
      succeed("upgrade ~/a.cloud");
      assertThat(Files.readString(file)).isEqualTo(upgraded);
    }
  }

  @Test
  void leavesABrokenFileAloneAndGoesOn() throws IOException {
    Path broken = Files.writeString(folder.resolve("a.cloud"), "cloudloom 1 graph a (");
    Path good = Files.writeString(folder.resolve("b.cloud"), "cloudloom 1\n");
    assertThat(refuse("upgrade ~/a.cloud ~/b.cloud")).startsWith("a.cloud:1:");
    assertThat(broken).hasContent("cloudloom 1 graph a (");
    assertThat(good).hasContent("cloudloom 2\n");
  }
}
