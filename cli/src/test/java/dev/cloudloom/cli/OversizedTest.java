package dev.cloudloom.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.Png;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * Input that would fill any memory gets its own refusal in a heap of 512 MB, and nothing is
 * written. Each module tests the limits of its own that cost no memory.
 */
@DisabledOnOs(OS.WINDOWS)
class OversizedTest extends CommandTest {
  /** Part of the message that each command must give. */
  private final Map<String, String> refusals = new LinkedHashMap<>();

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  private void graphGets(String refusal, String before, String members) throws IOException {
    String name = refusals.size() + ".cloud";
    Files.writeString(
        folder.resolve(name),
        "cloudloom 1\n%s\ngraph g : canvas {\n%s\noutput color = 1 }".formatted(before, members));
    refusals.put("check " + name, refusal);
  }

  private void shaderGets(String refusal, String shader) throws IOException {
    String name = refusals.size() + ".glsl";
    Files.writeString(folder.resolve(name), shader);
    refusals.put("import " + name + " -o out.cloud", refusal);
  }

  private void writeGraphs() throws IOException {
    graphGets("limit of 8 MiB", "", "//" + "x".repeat(8 << 20));
    graphGets("at most 500000 words", "", "a=1 ".repeat(2_000_000));
    Files.writeString(folder.resolve("big.cloud"), "cloudloom 1 //" + "x".repeat(2 << 20));
    graphGets("more than 2 MiB", "import \"big.cloud\"", "");
    graphGets("a device or a pipe", "import \"/dev/stdin\"", "");
    graphGets(
        "expands to more than 500000",
        "node f0(s: field(uv) float) -> float { return s(uv * 2) }"
            + lines(
                40,
                i ->
                    "node f%s(s: field(uv) float) -> float { return f%s(sin(s)) + f%<s(cos(s)) }"
                        .formatted(i + 1, i)),
        "a = f40(uv.x)");
    graphGets(
        "more than 4 deep",
        "",
        "b0 = uv.x " + lines(40, i -> "b%s = fwidth(sin(b%s))".formatted(i + 1, i)));
    graphGets("as many in all as 8192x8192", "", "preview { size = vec2(16384, 16384) }");
    Files.writeString(
        folder.resolve("ok.cloud"), "cloudloom 1 graph g : canvas { output color = 1 }");
    refusals.put(
        "render ok.cloud -o s.png --format sheet --frames 2 --size 8192x8192",
        "a row of the sheet would be 16384x8192");
    graphGets(
        "presets times the parameters",
        "",
        lines(5000, "param p%s: float = 1 preset q%<s {}"::formatted));
  }

  private void writeImages() throws IOException {
    try (var sparse = new RandomAccessFile(folder.resolve("long.png").toFile(), "rw")) {
      sparse.setLength(129 << 20);
    }
    graphGets("limit of 128 MiB", "", "param t: texture2d = texture(\"long.png\")");
    Files.write(folder.resolve("wide.png"), Png.encode(4096, 4096, new int[4096 * 4096]));
    graphGets(
        "more pixels in all than 8192x4096",
        "",
        lines(
            20,
            i -> "param t%s: texture2d = texture(\"%swide.png\")".formatted(i, "./".repeat(i))));
    Files.writeString(folder.resolve("long.hex"), "ffffff\n".repeat(200_000));
    graphGets("at most 1 MiB", "", "param p: palette = palette(\"long.hex\")");
  }

  private void writeShaders() throws IOException {
    shaderGets(
        "more than 1,024 characters",
        "#define join(a) a##a\n#define f(a) join(a)\n" + "f(".repeat(40) + "a" + ")".repeat(40));
    shaderGets(
        "over 1,000,000 tokens",
        lines(40, i -> "#define a%s a%s a%<s".formatted(i + 1, i)) + "a40");
  }

  @Test
  void isRefusedInASmallHeap() throws IOException {
    writeGraphs();
    writeImages();
    writeShaders();
    List<String> before = files();
    List<String> options =
        List.of("-Xmx512m", "-Duser.home=" + folder, "-Djava.io.tmpdir=" + folder);
    List<String> commands = List.copyOf(refusals.keySet());
    assertThat(Commands.outcomes(Commands.in(folder, options, commands)))
        .zipSatisfy(
            new ArrayList<>(refusals.values()),
            (outcome, refusal) -> assertThat(outcome).startsWith("1 ").contains(refusal));
    assertThat(files()).isEqualTo(before);
  }
}
