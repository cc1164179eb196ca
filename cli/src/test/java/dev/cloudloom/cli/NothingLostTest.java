package dev.cloudloom.cli;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloudloom.assets.Png;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** However a write ends, each file is the old one or the new one. The editor saves the same way. */
@DisabledOnOs(OS.WINDOWS)
class NothingLostTest extends CommandTest {
  private static final String EXPORT = "export a.cloud --target three -o . --set shade=";

  /** The texture makes the module large, and the comment the graph. It is not formatted. */
  @BeforeEach
  void writeAGraph() throws IOException {
    int[] noise = new Random(1).ints(400 * 400).toArray();
    Files.write(folder.resolve("noise.png"), Png.encode(400, 400, noise));
    graph(
        "a",
        "// " + "word ".repeat(40_000),
        "param shade: float = 0",
        "output color = sample(texture(\"noise.png\"), uv) * shade");
  }

  private Map<String, String> exported(int shade) throws IOException {
    succeed(EXPORT.replace("a.cloud", "~/a.cloud").replace("-o .", "-o ~/") + shade);
    return contents();
  }

  /** A draft exists only while files are being written, so the kill comes in the midst of that. */
  @Test
  void aKillInTheMidstOfAnExport() throws IOException, InterruptedException {
    Map<String, String> one = exported(1);
    Map<String, String> two = exported(2);
    List<String> commands =
        nCopies(500, List.of(EXPORT + 1, EXPORT + 2)).stream().flatMap(List::stream).toList();
    Process process = Commands.in(folder, List.of(), commands).start();
    try {
      Path module = folder.resolve("a.js");
      int changes = 0;
      for (String last = Files.readString(module); changes < 4 || drafts().isEmpty(); ) {
        assertThat(process.isAlive()).isTrue();
        // A kill now would leave what a reader sees now.
        String seen = Files.readString(module);
        assertThat(seen.equals(one.get("a.js")) || seen.equals(two.get("a.js"))).isTrue();
        changes += seen.equals(last) ? 0 : 1;
        last = seen;
      }
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.waitFor()).isEqualTo(128 + 9);
    Map<String, String> left = contents();
    one.forEach(
        (name, old) -> {
          if (!name.equals(".cloudloom-manifest")) {
            assertThat(left.get(name)).as(name).isIn(old, two.get(name));
          }
        });
    assertThat(exported(1)).isEqualTo(one);
  }

  /** A bake of a million frames holds its draft for as long as it lives. */
  @Test
  void theDraftsOfAKilledProcessAreClearedAndThoseOfALiveOneAreNot() throws Exception {
    Map<String, String> clean = exported(1);
    graph("b", "output color = time");
    String bake = "render b.cloud -o b.apng --frames 1000000 --engine reference";
    Process process = Commands.in(folder, List.of(), List.of(bake)).start();
    try {
      while (process.isAlive() && drafts().size() < 2) {
        Thread.sleep(20);
      }
      List<String> live = drafts();
      exported(2);
      assertThat(drafts()).hasSize(2).isEqualTo(live);
    } finally {
      process.destroyForcibly().waitFor();
    }
    Files.delete(folder.resolve("b.cloud"));
    // As release 80530fc named them.
    Files.createFile(folder.resolve(".cloudloom-8f3a0c55e1d2b794.tmp"));
    assertThat(drafts()).hasSize(3);
    assertThat(exported(1)).isEqualTo(clean);
  }

  private List<String> drafts() {
    return Stream.of(folder.toFile().list())
        .filter(name -> name.endsWith(".tmp"))
        .sorted()
        .toList();
  }

  /** A file system of its own, with room for the old files and a few small ones. */
  @Test
  void aDiskThatFillsUp() throws IOException, InterruptedException {
    String mount = "mount -t tmpfs -o size=$(($(du -sk . | cut -f1) + 100))k disk /mnt";
    Process trial = new ProcessBuilder("sh", "-c", "unshare -Urm mount -t tmpfs disk /mnt").start();
    assumeTrue(trial.waitFor() == 0, "this system lets no process mount a disk for itself");
    String script = mount + " && cp * /mnt && (cd /mnt; \"$@\"); rm *; cp -R /mnt/. .";
    assertAFailedWriteChangesNothing(
        "No space left on device", "unshare", "-Urm", "sh", "-c", script);
  }

  /** This fails a write half way too, on any system. */
  @Test
  void aLimitOnTheSizeOfFiles() throws IOException {
    assertAFailedWriteChangesNothing("File too large", "sh", "-c", "ulimit -f 100; exec \"$@\"");
  }

  private void assertAFailedWriteChangesNothing(String cause, String... shell) throws IOException {
    Map<String, String> before = exported(1);
    // The shader is small and comes first, so it must wait for the texture that fails.
    String godot = EXPORT.replace("three", "godot") + 2;
    ProcessBuilder jvm = Commands.in(folder, List.of(), List.of(godot, "fmt a.cloud"));
    jvm.command().addFirst("sh");
    jvm.command().addAll(0, List.of(shell));
    jvm.environment().put("LC_ALL", "C");
    assertThat(Commands.outcomes(jvm))
        .satisfiesExactly(
            export ->
                assertThat(export).startsWith("1 ").endsWith(".tres: cannot be written: " + cause),
            format -> assertThat(format).isEqualTo("1 a.cloud: cannot be written: " + cause));
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void readingAGraphWritesNowhere() throws IOException {
    graph("b", "output color = bake(sample(texture(\"noise.png\"), uv), uv, 8)");
    Map<String, String> before = contents();
    List<String> options = List.of("-Duser.home=" + folder, "-Djava.io.tmpdir=" + folder);
    ProcessBuilder jvm = Commands.in(folder, options, List.of("check a.cloud b.cloud"));
    jvm.environment().remove("XDG_CACHE_HOME");
    assertThat(Commands.outcomes(jvm)).containsExactly("0");
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void aReadOnlyFolder() throws IOException {
    Map<String, String> before = exported(1);
    assertThat(folder.toFile().setWritable(false)).isTrue();
    try {
      ProcessBuilder jvm = Commands.in(folder, List.of(), List.of(EXPORT + 2, "fmt a.cloud"));
      if (Files.isWritable(folder)) {
        // Root may write anywhere, until it gives that up.
        jvm.command()
            .addAll(0, List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"));
      }
      assertThat(Commands.outcomes(jvm))
          .containsExactly(
              "1 ./a.js: cannot be written: permission denied",
              "1 a.cloud: cannot be written: permission denied");
      assertThat(contents()).isEqualTo(before);
    } finally {
      assertThat(folder.toFile().setWritable(true)).isTrue();
    }
  }
}
