package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainCommandTest extends CommandTest {
  @BeforeEach
  void writeGraph() throws IOException {
    Files.writeString(
        folder.resolve("mist.cloud"),
        """
        cloudloom 2
        graph mist : canvas {
          output color = vec4(sqrt(fract(uv.x)), fbm(at: uv + time), 0, 1)
        }
        """);
  }

  private List<JsonObject> passes(String options) {
    return JsonParser.parseString(succeed("explain ~/mist.cloud --json " + options))
        .getAsJsonArray()
        .asList()
        .stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  private static String text(JsonObject pass, String key) {
    return pass.get(key).getAsString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"godot", "three", "lwjgl", "glsl", "java"})
  void listsEachTargetsPassesAndLeavesOnlyTheRequiredWhenAsked(String target) {
    assertThat(passes("--target " + target))
        .allMatch(
            pass -> !text(pass, "reason").isBlank() && !text(pass, "outcome").equals("skipped"))
        .anyMatch(
            pass ->
                text(pass, "name").equals("simplify")
                    && pass.get("values_after").getAsInt() < pass.get("values_before").getAsInt());
    assertThat(passes("--no-optimise --target " + target))
        .isNotEmpty()
        .allMatch(
            pass -> pass.get("required").getAsBoolean() != text(pass, "outcome").equals("skipped"));
  }

  private String misuse(String command) {
    Run run = run(command);
    assertThat(run.status()).isEqualTo(2);
    return run.err();
  }

  @Test
  void printsTheIrAfterAPass() {
    String command = "explain ~/mist.cloud --target glsl --after ";
    assertThat(succeed(command + "simplify"))
        .startsWith("// shader, after simplify: ")
        .contains("= sqrt(");
    assertThat(misuse(command + "simplfy")).contains("did you mean `simplify`?");
  }

  @Test
  void aSkippedPassLeavesAnExportWithoutItsRewrite() throws IOException {
    succeed("export ~/mist.cloud --target glsl -o ~/with");
    succeed("export ~/mist.cloud --target glsl -o ~/without --skip-pass vectorise-octaves");
    assertThat(Files.readString(folder.resolve("with/mist.frag.glsl"))).contains("_x4(");
    assertThat(Files.readString(folder.resolve("without/mist.frag.glsl"))).doesNotContain("_x4(");
  }

  @Test
  void anUnoptimisedKernelDrawsTheSamePicture() throws IOException {
    succeed("render ~/mist.cloud --size 24x16 --time 2 -o ~/with.png");
    succeed("render ~/mist.cloud --size 24x16 --time 2 -o ~/without.png --no-optimise");
    assertThat(folder.resolve("without.png")).hasSameBinaryContentAs(folder.resolve("with.png"));
  }

  @Test
  void refusesToSkipWhatIsNoOptimisation() {
    String command = "export ~/mist.cloud --target java -o ~/out --skip-pass ";
    assertThat(misuse(command + "scalarise")).contains("`scalarise` cannot be skipped");
    assertThat(misuse(command + "unrol-loops")).contains("did you mean `unroll-loops`?");
  }
}
