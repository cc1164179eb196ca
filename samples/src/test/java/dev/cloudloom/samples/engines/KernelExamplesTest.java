package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Preset;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import dev.cloudloom.samples.TestGraphs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole classes in the manual's page about kernels. */
class KernelExamplesTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?s)```java\n(import [^`]*?public class (\\w+)[^`]*)```");

  @Test
  void theyCompileAndTheImageIsSaved(@TempDir Path folder) throws Exception {
    Program program = Graphs.load(Path.of("pixel_clouds.cloud"));
    // The plain flavour has the same face, and needs no warming up.
    var kernel = JavaTarget.files(program, Flavour.PLAIN, new JavaName("", "PixelCloudsKernel"));
    Files.write(folder.resolve(kernel.firstEntry().getKey()), kernel.firstEntry().getValue());
    List<MatchResult> examples =
        EXAMPLE.matcher(Files.readString(Path.of("../docs/targets/java.md"))).results().toList();
    assertThat(examples).hasSize(2);
    for (MatchResult example : examples) {
      Files.writeString(folder.resolve(example.group(2) + ".java"), example.group(1));
    }
    Path png = folder.resolve("cloud.png");
    List<String> options = List.of("-cp", System.getProperty("java.class.path"));
    try (var classes = new ExportedClasses(Map.of(program, folder), options)) {
      Object arguments = new String[] {png.toString()};
      classes.load(program, "SaveCloud").getMethod("main", String[].class).invoke(null, arguments);
    }
    Preset sunset =
        program.presets().stream().filter(p -> p.name().equals("sunset")).findAny().orElseThrow();
    // A small picture has the same few colours.
    Frame eighth = Frame.of(program).with(sunset.settings()).withSize(64, 16);
    int[] saved = new AssetFiles().image("cloud.png", Files.readAllBytes(png)).argb();
    assertThat(saved).hasSize(512 * 128).contains(TestGraphs.reference(program, eighth).argb());
  }
}
