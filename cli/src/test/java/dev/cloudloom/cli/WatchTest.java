package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WatchTest extends CommandTest {
  private static final String GOOD = "Up to date";
  private static final String BAD = "Nothing was written";

  private final StringWriter printed = new StringWriter();
  private final Thread watching = new Thread(this::watch);
  private int seen;

  @AfterEach
  void stop() throws InterruptedException {
    watching.interrupt();
    watching.join();
  }

  @Test
  void followsTheGraphItsImportsAndItsTextures() throws IOException, InterruptedException {
    Path shader = folder.resolve("out/a.gdshader");
    graph("a", "output color = 0.125");
    watching.start();
    await(GOOD);
    assertThat(shader).content().contains("0.125");

    save(
        "a.cloud",
        """
        cloudloom 1
        import "lib/n.cloud"
        graph a : canvas {
          param colors: palette = palette("p.hex")
          output color = sample(colors, uv) * amount()
        }
        """);
    assertThat(await(BAD)).contains("a.cloud:2:", "no such file");
    assertThat(shader).content().contains("0.125");

    save("p.hex", "102030\n");
    save("lib/n.cloud", "cloudloom 1 node amount() -> float { return 0.375 }");
    await(GOOD);
    assertThat(shader).content().contains("0.375");

    save("lib/n.cloud", "cloudloom 1 node amount() -> float { return 0.625 }");
    await("a.gdshader");
    await(GOOD);
    assertThat(shader).content().contains("0.625");

    FileTime old = FileTime.fromMillis(1000);
    Files.setLastModifiedTime(shader, old);
    save("p.hex", "ff8000\n");
    await("a.colors.texture.tres");
    assertThat(Files.getLastModifiedTime(shader)).isEqualTo(old);
  }

  @Test
  void followsAGraphThroughALinkAndWaitsOutItsAbsence() throws IOException, InterruptedException {
    save("far/b.cloud", "cloudloom 1 graph a : canvas { output color = 0.125 }");
    Files.createSymbolicLink(folder.resolve("a.cloud"), folder.resolve("far/b.cloud"));
    watching.start();
    await(GOOD);
    save("far/b.cloud", "cloudloom 1 graph a : canvas { output color = 0.375 }");
    await("a.gdshader");
    Files.delete(folder.resolve("a.cloud"));
    await(BAD);
    graph("a", "output color = 0.625");
    await(GOOD);
    assertThat(folder.resolve("out/a.gdshader")).content().contains("0.625");
  }

  @Test
  void saysWhatItKeptAndWhichTunedValueFellOutOfUse() throws IOException, InterruptedException {
    save(
        "a.cloud",
        "cloudloom 1 graph a : canvas { param cover: float = 0.5 output color = cover }");
    watching.start();
    await(GOOD);
    edit("out/a.tres", "cover = 0.5", "cover = 0.75");
    edit("out/a.gdshader", "shader_type", "// Mine.\nshader_type");
    save(
        "a.cloud",
        "cloudloom 1 graph a : canvas { param cloud: float = 0.5 output color = cloud }");
    assertThat(await("but for the edited files"))
        .contains("a.tres: your value 0.75 for `cover` is out of use", "a.gdshader: kept");
    assertThat(folder.resolve("out/a.gdshader")).content().contains("// Mine.");
  }

  private void watch() {
    var both = new PrintWriter(printed, true);
    String graph = folder.resolve("a.cloud").toString();
    String out = folder.resolve("out").toString();
    Main.run(both, both, "export", graph, "--target", "godot", "-o", out, "--watch");
  }

  /** As editors do: beside the file, and then over it. */
  private void save(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.move(
        Files.writeString(folder.resolve("draft"), text), file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** What is printed from the last wait's end up to some words. */
  private String await(String words) throws InterruptedException {
    while (printed.toString().indexOf(words, seen) < 0) {
      assertThat(watching.isAlive()).as(printed::toString).isTrue();
      Thread.sleep(20);
    }
    int from = seen;
    seen = printed.toString().indexOf(words, from) + words.length();
    return printed.toString().substring(from, seen);
  }
}
