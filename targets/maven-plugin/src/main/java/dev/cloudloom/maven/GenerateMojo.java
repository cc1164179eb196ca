package dev.cloudloom.maven;

import dev.cloudloom.export.Target;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.kernel.Flavour;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Generates Java classes from the graphs that have changed, and adds them to the sources. */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class GenerateMojo extends AbstractMojo {
  /** Where the graphs are. A graph's folder under it is its package. */
  @Parameter(defaultValue = "${project.basedir}/src/main/cloud")
  File sourceDirectory;

  /** Where the classes go. */
  @Parameter(defaultValue = "${project.build.directory}/generated-sources/cloudloom")
  File outputDirectory;

  /** What each graph becomes: {@code java} for a CPU kernel, {@code lwjgl}, or both. */
  @Parameter(defaultValue = "java")
  List<String> targets;

  /** The package that the graphs' folders are in. */
  @Parameter String packageName = "";

  /** Other names for classes, by those that they would have: {@code <SkyKernel>Sky</SkyKernel>}. */
  @Parameter Map<String, String> classNames = Map.of();

  /** Whether kernels are Java 17, without the Vector API. */
  @Parameter(defaultValue = "false")
  boolean plainJava;

  @Parameter(
      defaultValue = "${project.build.directory}/cloudloom/${mojo.executionId}.json",
      readonly = true)
  File ledger;

  @Parameter(defaultValue = "${plugin.artifacts}", readonly = true)
  List<Artifact> pluginArtifacts;

  @Parameter(defaultValue = "${project}", readonly = true)
  MavenProject project;

  @Override
  public void execute() throws MojoFailureException, MojoExecutionException {
    try {
      var generator =
          new Generator(
              sourceDirectory.toPath(),
              outputDirectory.toPath(),
              targets.stream().map(GenerateMojo::target).distinct().toList(),
              plainJava ? Flavour.PLAIN : Flavour.VECTOR,
              packageName,
              new TreeMap<>(classNames));
      // A snapshot's jars change while its version does not.
      List<Path> jars = pluginArtifacts.stream().map(jar -> jar.getFile().toPath()).toList();
      List<Path> compiled = generator.update(ledger.toPath(), jars);
      compiled.forEach(file -> getLog().info("Compiled " + file));
      if (compiled.isEmpty()) {
        getLog().info("Nothing to compile in " + sourceDirectory);
      }
    } catch (InputException e) {
      // On a line of its own, where IDEs look for a place to link to.
      throw new MojoFailureException("Cloudloom found problems:\n" + e.getMessage() + "\n");
    } catch (IOException | UncheckedIOException e) {
      throw new MojoExecutionException("cannot update " + outputDirectory + ": " + e, e);
    }
    project.addCompileSourceRoot(outputDirectory.getPath());
  }

  private static Target target(String name) {
    return switch (name.strip()) {
      case "java" -> Target.JAVA;
      case "lwjgl" -> Target.LWJGL;
      default -> throw new InputException("<targets> takes `java` and `lwjgl`, not `" + name + "`");
    };
  }
}
