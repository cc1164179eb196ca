package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Each module uses only those that the root pom lists above it. Reading the poms is enough, since
 * Maven lets a class see nothing else.
 */
class ModulesTest {
  private static final Path ROOT = Path.of("..");

  private final List<String> folders = matches(ROOT, "<module>(.*?)</module>");
  private final List<String> modules =
      folders.stream().map(folder -> folder.replaceFirst(".*/", "")).toList();

  ModulesTest() throws IOException {}

  @Test
  void pomsNameOnlyEarlierModules() throws IOException {
    assertThat(modules).startsWith("grammar").endsWith("samples");
    for (int i = 0; i < modules.size(); i++) {
      assertThat(matches(ROOT.resolve(folders.get(i)), "<artifactId>cloudloom-(.*?)<"))
          .as("what %s names", modules.get(i))
          .isNotEmpty()
          .isSubsetOf(modules.subList(0, i + 1));
    }
  }

  private static List<String> matches(Path folder, String pattern) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Files.readString(folder.resolve("pom.xml")))
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
