package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class NodesCommandTest extends CommandTest {
  private List<String> names(String command) {
    return JsonParser.parseString(succeed(command)).getAsJsonArray().asList().stream()
        .map(node -> node.getAsJsonObject().get("name").getAsString())
        .toList();
  }

  @Test
  void listsEachNodeOnceAsJson() {
    assertThat(names("nodes --json")).doesNotHaveDuplicates().contains("remap", "fbm", "sin");
    assertThat(names("nodes NOISE --json")).contains("gradient_noise").doesNotContain("sin");
    assertThat(names("nodes xyzzy --json")).isEmpty();
  }

  @Test
  void describesANodeByItsName() {
    assertThat(succeed("nodes fbm"))
        .startsWith("fbm")
        .contains("source: field(uv)", "\n    octaves: ");
  }

  @Test
  void suggestsAName() throws IOException {
    assertThat(refuse("nodes remapp"))
        .isEqualTo("no node mentions `remapp`; did you mean `remap`?\n");
  }
}
