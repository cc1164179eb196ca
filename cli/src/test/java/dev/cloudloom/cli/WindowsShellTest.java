package dev.cloudloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Windows' console and PowerShell, simulated. */
class WindowsShellTest extends CommandTest {
  /** In a console the JVM sets these properties to its code page. */
  @Test
  void messagesAreInTheConsolesCodePage() throws IOException, InterruptedException {
    graph("a", "output color = größe");
    ProcessBuilder jvm =
        Commands.in(
            folder,
            List.of("-Dstdout.encoding=IBM850", "-Dstderr.encoding=IBM850"),
            List.of("check", "a.cloud"));
    jvm.command().replaceAll(w -> w.equals(Commands.class.getName()) ? Main.class.getName() : w);
    Process process = jvm.start();
    assertThat(new String(process.getInputStream().readAllBytes(), Charset.forName("IBM850")))
        .contains("output color = größe");
    assertThat(process.waitFor()).isEqualTo(1);
  }

  @Test
  void jsonReadsTheSameInAnyCodePage() {
    String json = JsonOutput.of(new GsonBuilder(), "größe ☁ 🌙");
    assertThat(json).isASCII();
    assertThat(JsonParser.parseString(json).getAsString()).isEqualTo("größe ☁ 🌙");
  }

  /** PowerShell splits a bare {@code -Da.b} at the dot. */
  @Test
  void theManualQuotesMavenPropertiesThatHaveADot() throws IOException {
    try (Stream<Path> docs = Files.walk(Path.of("../docs"))) {
      for (Path page : Stream.concat(Stream.of(Path.of("../README.md")), docs).toList()) {
        if (page.toString().endsWith(".md")) {
          assertThat(Files.readAllLines(page, UTF_8))
              .as(page.toString())
              .noneMatch(line -> line.matches(".*\\bmvn\\b.* -D\\w+\\..*"));
        }
      }
    }
  }
}
