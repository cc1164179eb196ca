package dev.cloudloom.cli;

import static dev.cloudloom.cli.UnpackedArchive.finish;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Uses the archive as someone without Java would. Recording the start-up caches is most of the
 * cost, so the tests share them, and each is recorded once.
 */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ArchiveIT {
  @TempDir static Path folder;

  private static UnpackedArchive archive() {
    return new UnpackedArchive(folder);
  }

  private static Path home() {
    return archive().home();
  }

  @BeforeAll
  static void unpack() throws Exception {
    archive().unpack();
  }

  /** Runs a command in the archive and in this process, which must write the same file. */
  private static void agrees(String command, Path input, String file, String... options)
      throws Exception {
    for (String side : List.of("archive", "checkout")) {
      Path output = folder.resolve(side).resolve(command.equals("export") ? "" : file);
      String[] words =
          Stream.concat(
                  Stream.of(command, input.toString(), "-o", output.toString()), Stream.of(options))
              .toArray(String[]::new);
      if (side.equals("archive")) {
        assertThat(archive().run(words)).doesNotContainIgnoringCase("warning");
      } else {
        var said = new PrintWriter(new StringWriter());
        assertThat(Main.run(said, said, words)).isZero();
      }
    }
    assertThat(folder.resolve("archive").resolve(file))
        .hasSameBinaryContentAs(folder.resolve("checkout").resolve(file));
  }

  @Test
  @Order(1)
  void rendersAndFitsWithAKernelAndRendersWithOpenGl() throws Exception {
    Path sample = home().resolve("samples/painted_drift.cloud");
    agrees("render", sample, "cpu.png", "--size", "64x36");
    agrees("render", sample, "gl.png", "--size", "64x36", "--engine", "gl");
    String picture = folder.resolve("archive/cpu.png").toString();
    assertThat(archive().run("fit", sample.toString(), picture, "--size=16x9", "--evaluations=1"))
        .contains("of the difference");
  }

  @Test
  void startsAGraphFromATemplate() throws Exception {
    Path graph = folder.resolve("mine.cloud");
    archive().run("new", "pixel", "-o", graph.toString());
    assertThat(graph).content().contains("graph mine : canvas");
  }

  @Test
  void findsASampleByItsName() throws Exception {
    assertThat(archive().run("export", "matched_shadow", "--target", "glsl", "-o", "by name"))
        .contains("matched_shadow.frag");
  }

  @Test
  void exportsAndImports() throws Exception {
    Path sample = home().resolve("samples/cloud_shadow.cloud");
    agrees("export", sample, "cloud_shadow.gdshader", "--target", "godot");
    agrees("import", folder.resolve("archive/cloud_shadow.gdshader"), "again.cloud");
    assertThat(archive().run("--version")).matches("cloudloom \\d+\\.\\d+\\S*\n");
  }

  /** It is damaged before the first command that needs it, and so recorded only once. */
  @Test
  @Order(2)
  void aDamagedStartCacheIsMadeAgainAndASoundOneKept() throws Exception {
    Path cache = archive().cache("text");
    Files.setLastModifiedTime(Files.createFile(Path.of(cache + ".log")), FileTime.fromMillis(0));
    Files.writeString(Path.of(cache + ".sum"), "1");
    assertThat(Files.write(cache, new byte[1 << 20]).toFile().setReadOnly()).isTrue();
    assertThat(archive().run("--version")).contains("cloudloom ");
    assertThat(Path.of(cache + ".starting")).doesNotExist();

    Object made = Files.readAttributes(cache, BasicFileAttributes.class).fileKey();
    Files.setLastModifiedTime(cache, FileTime.from(Instant.now().plusSeconds(60)));
    assertThat(archive().run("--version")).startsWith("cloudloom ");
    assertThat(Files.readAttributes(cache, BasicFileAttributes.class).fileKey()).isEqualTo(made);
  }

  @Test
  void bashCompletesCommandsAndChoices() throws Exception {
    String script =
        ". \"$0\"; COMP_WORDS=(cloudloom \"$@\"); COMP_CWORD=$#; COMP_LINE=${COMP_WORDS[*]};"
            + " _complete_cloudloom 2>/dev/null; echo \"${COMPREPLY[*]}\"";
    String file = home().resolve("completion/cloudloom.bash").toString();
    assertThat(finish(new ProcessBuilder("bash", "-c", script, file, "ren"))).isEqualTo("render\n");
    assertThat(finish(new ProcessBuilder("bash", "-c", script, file, "export", "--target", "g")))
        .isEqualTo("godot glsl\n");
  }

  @Test
  void everyLibraryHasItsNoticeAndLicence() throws IOException {
    Path licences = home().resolve("licences");
    String notices = Files.readString(licences.resolve("NOTICES.md"));
    assertThat(Files.readAllLines(licences.resolve("libraries.txt")))
        .anyMatch(library -> library.startsWith("org.openjfx:"))
        .allSatisfy(
            library ->
                assertThat(notices.contains("`" + library.replaceFirst(":.*", "`")))
                    .as("whether NOTICES.md names %s", library)
                    .isTrue());
    assertThat(Pattern.compile("]\\((.*?)\\)").matcher(notices).results())
        .isNotEmpty()
        .allSatisfy(link -> assertThat(licences.resolve(link.group(1))).isNotEmptyFile());
  }

  /** The preview's colour is one that nothing else in the window has. */
  @Test
  void aDoubleClickOpensTheEditorAndClaimsCloudFiles() throws Exception {
    Files.writeString(
        folder.resolve("my 100% ${sky}.cloud"),
        "cloudloom 1\ngraph sky : canvas {\n  output color = vec4(1, step(2, uv.x), 1, 1)\n}\n");
    Path log = folder.resolve("editor.log");
    try (var screen = VirtualScreen.start(folder)) {
      ProcessBuilder click = archive().program(home().resolve("Cloudloom"), "my 100% ${sky}.cloud");
      click.environment().put("DISPLAY", screen.display());
      Process editor = click.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      try {
        while (screen.count(0xff00ff) < 30_000) {
          assertThat(editor.waitFor(500, TimeUnit.MILLISECONDS))
              .as(Files.readString(log))
              .isFalse();
        }
      } finally {
        screen.save(Path.of("target/archive-editor.png"));
        editor.destroyForcibly().waitFor();
      }
    }
    assertThat(Files.readAllLines(log)).as("only steps").allMatch(line -> line.endsWith("..."));

    Path data = folder.resolve(".local/share");
    assertThat(data.resolve("mime/globs")).content().contains("text/x-cloudloom:*.cloud");
    assertThat(data.resolve("icons/hicolor/scalable/apps/cloudloom.svg")).isNotEmptyFile();
    assertThat(Files.readAllLines(data.resolve("applications/cloudloom.desktop")))
        .contains("Path=" + home(), "MimeType=text/x-cloudloom;");

    assertThat(finish(archive().cloudloom("edit", "--help")))
        .as("a start that makes the cache")
        .contains("Usage");
    while (!Files.exists(archive().cache("editor.log"))) {
      Thread.sleep(100);
    }
    assertThat(archive().cache("editor")).exists();
    assertThat(archive().run("edit", "--help")).as("a start from that cache").contains("Usage");
  }

  @Test
  void gradleGeneratesClassesByTheManualsRecipe() throws Exception {
    var game = GradleProject.in(folder.resolve("my game"), archive());
    try {
      game.write("src/main/cloud/art/sky.hex", "102030\n");
      game.write(
          "src/main/cloud/sky.cloud",
          "cloudloom 2\ngraph sky : canvas { output color = sample(palette(\"art/sky.hex\"), uv) }");
      game.write(
          "src/main/java/Game.java",
          """
          public class Game {
            public static void main(String[] args) {
              int[] argb = new int[1];
              try (var sky = new com.example.SkyPlainKernel()) {
                sky.render(1, 1, 0, argb);
              }
              System.out.printf("drew %x%n", argb[0]);
            }
          }
          """);
      assertThat(game.run()).contains("drew ff102030").doesNotContainIgnoringCase("deprecated");
      assertThat(game.run()).contains(":generateClouds UP-TO-DATE");
      game.write("src/main/cloud/art/sky.hex", "405060\n");
      assertThat(game.run()).contains("drew ff405060");
    } finally {
      game.stop();
    }
  }
}
