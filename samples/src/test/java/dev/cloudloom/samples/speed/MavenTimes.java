package dev.cloudloom.samples.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/**
 * Whole runs of Maven that generate kernels. The plugin is installed in a repository of its own.
 */
final class MavenTimes {
  private static final Path OUT = Path.of("target/bench/maven").toAbsolutePath();
  private static final String REPOSITORY = "-Dmaven.repo.local=" + OUT.resolve("repository");

  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>example</groupId><artifactId>game</artifactId><version>1</version>
      </project>
      """;

  private MavenTimes() {}

  static void print() throws IOException, InterruptedException {
    Suite.run(
        Path.of("."),
        "mvn",
        "-q",
        REPOSITORY,
        "-Dmaven.test.skip",
        "-pl",
        "targets/maven-plugin",
        "-am",
        "install");
    Suite.header("Maven, s", "Clean", "Up to date", "One graph changed", "Without the plugin");
    row("`cloud_layer`", List.of("cloud_layer"));
    row(
        "seven samples, with both whole skies",
        List.of(
            "cloud_layer",
            "cloud_shadow",
            "cumulus_sky",
            "pixel_clouds",
            "toon_sky",
            "volumetric_clouds",
            "weather_sky"));
  }

  private static void row(String title, List<String> samples)
      throws IOException, InterruptedException {
    Path project = Files.createTempDirectory(OUT, "game");
    Files.writeString(project.resolve("pom.xml"), POM);
    Path graphs = Files.createDirectories(project.resolve("src/main/cloud"));
    for (String sample : samples) {
      Files.copy(Path.of("samples", sample + ".cloud"), graphs.resolve(sample + ".cloud"));
    }
    String generate = "dev.cloudloom:cloudloom-maven-plugin:" + version() + ":generate";
    // This fills the cache of bakes.
    maven(project, generate);
    Files.move(project.resolve("target"), project.resolve("first"), StandardCopyOption.ATOMIC_MOVE);
    List<String> row = new ArrayList<>(List.of(title));
    row.add(maven(project, generate));
    row.add(maven(project, generate));
    Files.writeString(
        graphs.resolve(samples.getFirst() + ".cloud"), "\n", StandardOpenOption.APPEND);
    row.add(maven(project, generate));
    row.add(maven(project, "validate"));
    Suite.row(row.toArray(String[]::new));
  }

  private static String version() throws IOException, InterruptedException {
    return CommandTimes.cloudloom("--version").replace("cloudloom ", "");
  }

  private static String maven(Path project, String goal) throws IOException, InterruptedException {
    return Suite.figure(
        Suite.median(1, () -> Suite.run(project, "mvn", "-q", REPOSITORY, goal)) / 1e3);
  }
}
