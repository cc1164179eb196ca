package dev.cloudloom.samples;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Each module uses only those that the root pom lists above it. */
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

  /** A rule also fails if its package is empty, so a module cannot slip out under another name. */
  @Test
  void classesUseOnlyEarlierModules() {
    JavaClasses classes = new ClassFileImporter().importPackages("dev.cloudloom");
    List<String> packages =
        modules.stream()
            .map(module -> "dev.cloudloom." + (module.equals("java") ? "kernel" : module) + "..")
            .toList();
    for (int i = 0; i < packages.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(packages.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages.stream().skip(i + 1).toArray(String[]::new))
          .check(classes);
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
