package dev.cloudloom.export.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cases that no target's files reach. FileOwnershipTest has the rule as users meet it. */
class OutputFolderTest {
  @TempDir Path folder;

  private OutputOrigin origin(String graph) {
    return new OutputOrigin(folder.resolve(graph), "test", "");
  }

  private WriteReport write(String graph, String name, String content) {
    var output = new OutputFolder(folder.resolve("out"), false);
    output.add(origin(graph), Map.of(name, content.getBytes(UTF_8)));
    return output.write();
  }

  @Test
  void aBinaryFileNeedsNoMarkAndItsLineEndsCount() throws IOException {
    Path file = folder.resolve("out/noise.bin");
    write("a.cloud", "noise.bin", "\0one\n");
    assertThat(write("a.cloud", "noise.bin", "\0two\n").changed()).containsExactly(file);
    Files.writeString(file, "\0two\r\n");
    assertThat(write("a.cloud", "noise.bin", "\0three\n").outdated()).containsExactly(file);
  }

  @Test
  void anyGraphUpdatesAFileThatAllShare() throws IOException {
    Files.createFile(folder.resolve("a.cloud"));
    write("a.cloud", "cloudloom.driver.gd", "old");
    assertThat(write("b.cloud", "cloudloom.driver.gd", "new").notes()).isEmpty();
    assertThat(folder.resolve("out/cloudloom.driver.gd")).hasContent("new");
  }

  @Test
  void aCopyNeverReplacesAnEarlierOne() throws IOException {
    write("a.cloud", "a.txt", "generated");
    for (String edit : new String[] {"first", "second"}) {
      Files.writeString(folder.resolve("out/a.txt"), edit);
      var output = new OutputFolder(folder.resolve("out"), true);
      output.add(origin("a.cloud"), Map.of("a.txt", "generated".getBytes(UTF_8)));
      output.write();
    }
    assertThat(folder.resolve("out/.cloudloom-backup/a.txt.bak")).hasContent("first");
    assertThat(folder.resolve("out/.cloudloom-backup/a.txt.2.bak")).hasContent("second");
  }

  @Test
  void aManifestListsNothingOutsideItsFolder() throws IOException {
    write("a.cloud", "a.txt", "generated");
    Path manifest = folder.resolve("out").resolve(Manifest.NAME);
    String line = Files.readAllLines(manifest).getLast();
    Files.writeString(manifest, "../" + line + "\n/" + line + "\n", StandardOpenOption.APPEND);
    assertThat(new OutputFolder(folder.resolve("out"), false).listed(origin("a.cloud")))
        .containsExactly("a.txt");
  }

  @Test
  void threadsThatWriteAtOnceAllGetTheirLines() {
    IntStream.range(0, 20).parallel().forEach(i -> write(i + ".cloud", i + ".txt", "generated"));
    assertThat(new OutputFolder(folder.resolve("out"), false).listed(origin(""))).hasSize(20);
  }
}
