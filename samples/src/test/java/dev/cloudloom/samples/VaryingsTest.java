package dev.cloudloom.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.godot.GodotTarget;
import dev.cloudloom.glsl.plain.GlslTarget;
import dev.cloudloom.glsl.three.ThreeTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every sample's exports fit the varyings that a phone or a browser promises. No such device is at
 * hand, so they are counted in the text, as Godot counts them: a vector of any width takes one.
 */
class VaryingsTest {
  private static final int VULKAN = 16;
  private static final int WEBGL = 15;

  private static final Pattern DECLARATION =
      Pattern.compile(
          "^(?:varying (?:flat )?|(?:flat )?in )(?:mat(\\d)|\\w+) \\w+(?:\\[(\\d+)])?;$",
          Pattern.MULTILINE);

  static List<String> samples() throws IOException {
    try (Stream<Path> files = Files.list(TestGraphs.SAMPLES)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".cloud"))
          .map(name -> name.replace(".cloud", ""))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void everyExportFitsPhonesAndBrowsers(String sample) {
    Program program = TestGraphs.sample(sample);
    assertThat(texts(GodotTarget.files(program), ".gdshader"))
        .isNotEmpty()
        .allSatisfy(
            shader -> {
              // Godot's own, from its source: Mobile's base_varying_index, and what Compatibility
              // declares.
              boolean flat = shader.contains("\nshader_type canvas_item;");
              int mobile = flat ? 9 : 15;
              int compatibility = flat ? 11 : 7;
              assertThat(mobile + count(seenBy("MOBILE", shader))).isLessThanOrEqualTo(VULKAN);
              assertThat(compatibility + count(seenBy("COMPATIBILITY", shader)))
                  .isLessThanOrEqualTo(WEBGL);
            });
    // WebGL counts gl_FragCoord as one.
    String module = texts(ThreeTarget.files(program), ".js").getFirst();
    // Each stage is a template literal.
    assertThat(Stream.of(module.split("`\n", -1)).map(VaryingsTest::count))
        .anyMatch(count -> count > 0)
        .allMatch(count -> 1 + count <= WEBGL);
    assertThat(texts(GlslTarget.files(program), ".frag.glsl"))
        .isNotEmpty()
        .allSatisfy(stage -> assertThat(count(stage)).isBetween(1, WEBGL));
  }

  @Test
  void eachRendererUsesAllTheVaryingsThatItHas() {
    String shader =
        texts(GodotTarget.files(TestGraphs.sample("pixel_clouds")), ".gdshader").getFirst();
    assertThat(Stream.of("FORWARD_PLUS", "MOBILE", "COMPATIBILITY"))
        .extracting(renderer -> count(seenBy(renderer, shader)))
        .containsExactly(16, 7, 4);
  }

  private static List<String> texts(Map<String, byte[]> files, String ending) {
    return files.entrySet().stream()
        .filter(file -> file.getKey().endsWith(ending))
        .map(file -> new String(file.getValue(), UTF_8))
        .toList();
  }

  private static int count(String shader) {
    return DECLARATION
        .matcher(shader)
        .results()
        .mapToInt(found -> orOne(found.group(1)) * orOne(found.group(2)))
        .sum();
  }

  private static int orOne(@Nullable String number) {
    return number == null ? 1 : Integer.parseInt(number);
  }

  /** Where the preprocessor stands in one {@code #if}. */
  private enum Branch {
    TAKEN,
    NOT_YET,
    DONE
  }

  /** The lines that are left of a shader whose conditions all compare the current renderer. */
  private static String seenBy(String renderer, String shader) {
    StringBuilder kept = new StringBuilder();
    Deque<Branch> open = new ArrayDeque<>();
    for (String line : shader.lines().map(String::strip).toList()) {
      boolean holds = line.equals("#else") || line.contains(renderer) != line.contains("!=");
      if (line.startsWith("#if")) {
        open.push(holds ? Branch.TAKEN : Branch.NOT_YET);
      } else if (line.startsWith("#el")) {
        open.push(
            open.pop() != Branch.NOT_YET ? Branch.DONE : holds ? Branch.TAKEN : Branch.NOT_YET);
      } else if (line.equals("#endif")) {
        open.pop();
      } else if (open.stream().allMatch(Branch.TAKEN::equals)) {
        kept.append(line).append('\n');
      }
    }
    return kept.toString();
  }
}
