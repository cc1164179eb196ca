package dev.cloudloom.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.export.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Only unchanged output of the same source is replaced. */
class FileOwnershipTest extends CommandTest {
  private static final String GODOT = "export ~/sky.cloud -o ~/out --target godot";
  private static final String GLSL = "export ~/sky.cloud -o ~/out --target glsl";
  private static final String BAKE = "render ~/sky.cloud --engine reference --size 2x2 ";
  private static final String SHEET = BAKE + "-o ~/out/sky.png --format sheet --frames ";
  private static final String MANIFEST = "out/.cloudloom-manifest";

  @BeforeEach
  void writeGraph() throws IOException {
    sky("0.125");
  }

  private Path sky(String gain, String... more) throws IOException {
    return graph(
        "sky",
        "param cover: float = 0.5",
        "param colors: palette = palette([#000, #fff])",
        "output color = sample(colors, uv + time) * cover * " + gain,
        String.join("\n", more));
  }

  private Path another(String name) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "cloudloom 1 graph sky : canvas { output color = uv.y }");
  }

  @ParameterizedTest
  @EnumSource(Target.class)
  void everyEditedFileIsKeptAndNamed(Target target) throws IOException {
    String command = "export ~/sky.cloud -o ~/out --target " + target;
    List<String> names = succeed(command).lines().toList();
    assertThat(names).isNotEmpty();
    for (String name : names) {
      Files.writeString(folder.resolve(name), "; my edit\n", APPEND);
    }
    sky("0.375");
    String notes = warn(command);
    for (String name : names) {
      assertThat(contents().get(name)).as(name).contains("; my edit");
      assertThat(notes).contains(name + ": kept");
    }

    warn(command + " --force");
    succeed(command.replace("~/out", "~/fresh"));
    Map<String, String> all = contents();
    for (String name : names) {
      // A material is merged, and so never in the way.
      if (!all.getOrDefault(name, "").contains("type=\"ShaderMaterial\" format")) {
        assertThat(all.get(name)).as(name).isEqualTo(all.get(name.replace("out/", "fresh/")));
        assertThat(all.get(name.replace("out/", "out/.cloudloom-backup/") + ".bak"))
            .contains("; my edit");
      }
    }
  }

  @Test
  void theOtherFilesAreUpdatedAndAnUndoneEditIsForgotten() throws IOException {
    String command = "export ~/sky.cloud -o ~/out --target lwjgl";
    succeed(command);
    Path shader = folder.resolve("out/sky.frag.glsl");
    String original = Files.readString(shader);
    Files.writeString(shader, original.replace("0.125", "0.875"));
    assertThat(warn(command)).isEqualTo("out/sky.frag.glsl: kept, because it was edited\n");
    sky("0.375");
    assertThat(warn(command)).contains("it lacks the graph's changes", "--force");
    assertThat(folder.resolve("out/SkyShader.java")).content().contains("0.375");
    assertThat(shader).content().contains("0.875");
    Files.writeString(shader, original);
    succeed(command);
    assertThat(shader).content().contains("0.375");
  }

  @ParameterizedTest
  @EnumSource(Target.class)
  void aCloneWithOtherLineEndsIsStillOurs(Target target) throws IOException {
    succeed("export ~/sky.cloud -o ~/out --target " + target);
    sky("0.375");
    for (Map.Entry<String, String> file : contents().entrySet()) {
      Path clone = folder.resolve("else/where").resolve(file.getKey());
      Files.createDirectories(clone.getParent());
      String text = file.getValue();
      Files.writeString(clone, text.contains("\0") ? text : text.replace("\n", "\r\n"), ISO_8859_1);
    }
    String first =
        succeed("export ~/else/where/sky.cloud -o ~/else/where/out --target " + target)
            .lines()
            .findFirst()
            .orElseThrow();
    assertThat(folder.resolve(first)).content().contains("0.375");
  }

  @ParameterizedTest
  @EnumSource(Target.class)
  void anotherGraphOfTheSameNameIsRefused(Target target) throws IOException {
    succeed("export ~/sky.cloud -o ~/out --target " + target);
    another("copy/night.cloud");
    Map<String, String> before = contents();
    String night = "export ~/copy/night.cloud -o ~/out --target " + target;
    assertThat(refuse(night)).contains("output of sky.cloud", "of copy/night.cloud", "--force");
    assertThat(contents()).isEqualTo(before);
    warn(night + " --force");
    assertThat(run(night).status()).isZero();
    assertThat(refuse("export ~/sky.cloud -o ~/out --target " + target)).contains("night.cloud");
  }

  @Test
  void aMovedOrRenamedGraphGoesOnWithItsTunedMaterial() throws IOException {
    succeed(GODOT);
    edit("out/sky.tres", "cover = 0.5", "cover = 0.75");
    Files.move(sky("0.375"), Files.createDirectory(folder.resolve("art")).resolve("sky.cloud"));
    assertThat(warn(GODOT.replace("~/sky", "~/art/sky")))
        .isEqualTo("out/sky.tres: kept your `cover`\n");
    assertThat(folder.resolve("out/sky.gdshader")).content().contains("0.375");

    Files.delete(folder.resolve("art/sky.cloud"));
    Files.move(sky("0.625"), folder.resolve("day.cloud"));
    assertThat(warn(GODOT.replace("~/sky", "~/day"))).contains("a copy of the old sky.gdshader");
    assertThat(folder.resolve("out/sky.gdshader")).content().contains("0.625");
    assertThat(folder.resolve("out/sky.tres")).content().contains("cover = 0.75");
  }

  @Test
  void namesThatDifferInCaseAreRefusedAcrossExports() throws IOException {
    succeed(GLSL);
    Files.move(graph("Sky", "output color = 0"), folder.resolve("b.cloud"));
    assertThat(refuse(GLSL.replace("~/sky", "~/b"))).contains("one file with sky.frag.glsl");
  }

  @Test
  void outputOfAnotherKindIsNeitherReplacedNorMergedInto() throws IOException {
    succeed(GODOT);
    Map<String, String> before = contents();
    assertThat(refuse(SHEET + 2)).startsWith("out/sky.tres: this is the godot output of sky.cloud");
    assertThat(contents()).isEqualTo(before);

    succeed((SHEET + 2).replace("out", "sheet"));
    assertThat(refuse(GODOT.replace("out", "sheet"))).contains("this is the sheet output");
    succeed(GLSL.replace("out", "plain"));
    assertThat(refuse("export ~/sky.cloud -o ~/plain --target lwjgl")).contains("the glsl output");
  }

  @Test
  void aSheetsEditedDataStaysWhileItFits() throws IOException {
    succeed(SHEET + 2);
    edit("out/sky.json", "forward", "pingpong");
    assertThat(warn(SHEET + 2)).startsWith("out/sky.json: kept");
    assertThat(refuse(SHEET + 3)).startsWith("out/sky.json: this was edited");
    warn(SHEET + "3 --force");
    assertThat(folder.resolve("out/sky.json")).content().contains("forward");

    another("night.cloud");
    assertThat(refuse((SHEET + 2).replace("~/sky", "~/night")))
        .contains("sky.cloud", "night.cloud");
  }

  @Test
  void aShorterRunDeletesTheOldFramesButNotEditedOrOtherOnes() throws IOException {
    String frames = BAKE + "-o ~/out/f.png --frames ";
    succeed(frames + 6);
    succeed(frames + "6 --range 0..1");
    assertThat(folder.resolve("out/f_0005.png")).exists();
    Files.writeString(folder.resolve("out/f_0004.png"), "painted", APPEND);
    Files.writeString(folder.resolve("out/f_2024.png"), "a photo");
    Files.writeString(folder.resolve("out/f_7.png"), "another name");
    assertThat(warn(frames + 3))
        .isEqualTo(
            """
            out/f_0004.png: not part of this output, but kept, because it was edited
            out/f_2024.png: not part of this output, but kept, because Cloudloom did not generate it
            """);
    assertThat(folder.resolve("out").toFile().list((_, name) -> name.endsWith(".png")))
        .containsExactlyInAnyOrder(
            "f_0000.png", "f_0001.png", "f_0002.png", "f_0004.png", "f_2024.png", "f_7.png");
  }

  @Test
  void theNamedPicturesAreReplacedAndARetouchedFrameIsCopiedFirst() throws IOException {
    Files.writeString(folder.resolve("one.png"), "mine");
    succeed(BAKE + "-o ~/one.png");
    assertThat(picture("one.png").width()).isEqualTo(2);

    succeed(BAKE + "-o ~/out/##.png --frames 2");
    Files.writeString(folder.resolve("out/01.png"), "painted");
    assertThat(warn(BAKE + "-o ~/out/##.png --frames 2 --time 0.5")).contains("the old 01.png,");
    assertThat(picture("out/01.png").width()).isEqualTo(2);
    assertThat(folder.resolve("out/.cloudloom-backup/01.png.bak")).hasContent("painted");
  }

  @Test
  void aFileThatIsNoLongerGeneratedStaysAndIsNamedOnce() throws IOException {
    sky("0.125", "preset dusk { cover = 1 }");
    succeed(GODOT);
    sky("0.125");
    assertThat(warn(GODOT)).contains("out/sky.dusk.tres: no longer generated");
    succeed(GODOT);
    sky("0.125", "preset dusk { cover = 2 }");
    succeed(GODOT);
    assertThat(folder.resolve("out/sky.dusk.tres")).content().contains("cover = 2.0");
  }

  /** A kill between two files and a conflict in git both leave old and new lines together. */
  @Test
  void aHalfFinishedExportIsCompleted() throws IOException {
    succeed(GODOT);
    Map<String, String> old = contents();
    sky("0.375");
    succeed(GODOT);
    Files.writeString(folder.resolve("out/sky.gdshader"), old.get("out/sky.gdshader"));
    Files.writeString(folder.resolve(MANIFEST), "=======\n" + old.get(MANIFEST) + "cut sh", APPEND);
    sky("0.625");
    succeed(GODOT);
    succeed(GODOT.replace("out", "fresh"));
    Map<String, String> all = contents();
    old.keySet()
        .forEach(
            name -> assertThat(all.get(name)).isEqualTo(all.get(name.replace("out/", "fresh/"))));
  }

  @Test
  void exportsAtOnceAllGetTheirLines() throws IOException, InterruptedException {
    List<Process> processes = new ArrayList<>();
    for (String name : List.of("a", "b")) {
      graph(name, "param n: int = 0", "output color = float(n)");
      List<String> commands =
          IntStream.range(0, 30)
              .mapToObj(n -> "export %s.cloud -o out --target godot --set n=%s".formatted(name, n))
              .toList();
      processes.add(Commands.in(folder, List.of(), commands).start());
    }
    for (Process process : processes) {
      assertThat(process.inputReader().lines()).hasSize(30).containsOnly("0");
      assertThat(process.waitFor()).isZero();
    }
    succeed("export ~/a.cloud ~/b.cloud -o ~/out --target godot");
    assertThat(files()).noneMatch(name -> name.matches(".*\\.(tmp|bak)"));
  }
}
