package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class FormatCommandTest extends CommandTest {
  @Test
  void checksThenRewrites() throws IOException {
    Path file = graph("a", "output color=1");
    assertThat(refuse("fmt --check ~/a.cloud")).startsWith("a.cloud:2:1: not formatted");
    assertThat(file).content().contains("color=1");
    succeed("fmt ~/a.cloud");
    assertThat(file).hasContent("cloudloom 1\n\ngraph a : canvas {\n  output color = 1\n}\n");
    succeed("fmt --check ~/a.cloud");
  }

  @Test
  void keepsLineEndsAndAByteOrderMark() throws IOException {
    String formatted = "\uFEFFcloudloom 1\r\n\r\ngraph a : canvas {\r\n  output color = 1\r\n}\r\n";
    Path file = Files.writeString(folder.resolve("a.cloud"), formatted.replace(" = ", "="));
    succeed("fmt ~/a.cloud");
    assertThat(Files.readString(file)).isEqualTo(formatted);
  }

  @Test
  void leavesABrokenFileAloneAndGoesOn() throws IOException {
    Path broken = graph("a", "output color=(");
    Path good = graph("b", "output color=1");
    String before = Files.readString(broken);
    assertThat(refuse("fmt ~/a.cloud ~/b.cloud")).startsWith("a.cloud:3:14:");
    assertThat(broken).hasContent(before);
    assertThat(good).content().contains("color = 1");
  }

  @Test
  void keepsLinksAndPermissions() throws IOException {
    Path file =
        Files.setPosixFilePermissions(
            graph("a", "output color=1"), PosixFilePermissions.fromString("rw-rw----"));
    Path link = Files.createSymbolicLink(folder.resolve("link.cloud"), file);
    succeed("fmt ~/link.cloud");
    assertThat(link).isSymbolicLink();
    assertThat(file).content().contains("color = 1");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-rw----");
  }
}
