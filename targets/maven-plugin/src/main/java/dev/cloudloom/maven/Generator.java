package dev.cloudloom.maven;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.EachFile;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.export.Target;
import dev.cloudloom.export.output.OutputFolder;
import dev.cloudloom.export.output.OutputOrigin;
import dev.cloudloom.export.output.WriteReport;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.parse.Parser;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.maven.BuildCache.Compilation;
import dev.cloudloom.render.BakeCache;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a tree of generated classes in step with a tree of graphs.
 *
 * @param classNames the user's names, by those that the classes would have
 * @param presets names between commas, by the name of a graph's file without its ending
 * @param execution its id in the build
 */
record Generator(
    Path sources,
    Path output,
    List<Target> targets,
    Flavour flavour,
    String basePackage,
    Map<String, String> classNames,
    Map<String, String> presets,
    String execution) {
  /** The graphs that had to be compiled, and what became of their classes. */
  record BuildSummary(List<Path> compiled, WriteReport report) {}

  /**
   * What one file gave.
   *
   * @param classes by their paths in the output folder; null if those are up to date
   */
  private record Generated(Compilation compilation, @Nullable Map<String, byte[]> classes) {}

  /**
   * Compiles the files that need it. After an error nothing has been changed.
   *
   * @param tools the files that Cloudloom itself consists of
   */
  BuildSummary update(Path cacheFile, List<Path> tools, boolean force) throws IOException {
    String build = tools.stream().map(BuildCache::stamp).toList().toString();
    String recipe = this + " " + build;
    // Bakes outlast `mvn clean`, if this build of Cloudloom can be told from others.
    TextureBaker baker = tools.isEmpty() ? TextureBaker.IN_MEMORY : BakeCache.baker(build);
    Map<String, Compilation> cached = force ? Map.of() : BuildCache.load(cacheFile, recipe);
    Map<String, Compilation> graphs = new TreeMap<>();
    List<Path> compiled = new ArrayList<>();
    var folder = new OutputFolder(output, force);
    // Only the graphs that changed go into the folder, so it would find other clashes too late.
    Map<String, Path> generators = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    EachFile.run(
        cloudFiles(),
        file ->
            Optional.ofNullable(cached.get(file.toString()))
                .filter(Compilation::isCurrent)
                .map(current -> new Generated(current, null))
                .orElseGet(() -> generate(file, baker)),
        (file, generated) -> {
          Compilation compilation = generated.compilation();
          if (generated.classes() != null) {
            folder.add(origin(file), generated.classes());
            compiled.add(file);
          }
          graphs.put(file.toString(), compilation);
          for (String name : compilation.classes()) {
            Path other = generators.put(name, file);
            if (other != null) {
              throw new InputException(
                  "%s: %s also generates %s; rename one of the graphs"
                      .formatted(file, other, output.resolve(name)));
            }
          }
        });
    Set<String> classes = Set.copyOf(generators.keySet());
    requireRenamed(classes);
    requireFiles(graphs.keySet());
    folder.listed(origin(null)).stream()
        .filter(name -> !classes.contains(name))
        .forEach(name -> folder.discard(origin(null), name));
    WriteReport report = folder.write();
    // A graph with an edited class is compiled every time, so that every build gives the warning.
    graphs
        .values()
        .removeIf(
            each ->
                each.classes().stream().map(output::resolve).anyMatch(report.outdated()::contains));
    for (Compilation compilation : graphs.values()) {
      for (String name : compilation.classes()) {
        Path file = output.resolve(name);
        compilation.stamps().put(file.toString(), BuildCache.stamp(file));
      }
    }
    new BuildCache(recipe, graphs).save(cacheFile);
    return new BuildSummary(compiled, report);
  }

  /** Several executions may share an output folder, and each deletes only its own classes. */
  private OutputOrigin origin(@Nullable Path graph) {
    return new OutputOrigin(graph, "maven", execution);
  }

  private void requireRenamed(Set<String> written) {
    classNames.forEach(
        (usual, wanted) -> {
          if (written.stream().noneMatch(file -> Path.of(file).endsWith(wanted + ".java"))) {
            throw new InputException("<classNames>: no graph generates a class `" + usual + "`");
          }
        });
  }

  private void requireFiles(Set<String> files) {
    for (String name : presets.keySet()) {
      if (files.stream().map(Path::of).map(Generator::stem).noneMatch(name::equals)) {
        throw new InputException("<presets>: there is no " + name + ".cloud under " + sources);
      }
    }
  }

  private Overrides overrides(Path file) {
    String names = Objects.toString(presets.get(stem(file)), "");
    return new Overrides(
        Stream.of(names.split("[,\\s]+", -1)).filter(name -> !name.isEmpty()).toList(), List.of());
  }

  private static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
  }

  /** Hidden files are editors' locks and the like. */
  private List<Path> cloudFiles() throws IOException {
    if (!Files.exists(sources)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(sources, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(file -> String.valueOf(file.getFileName()).matches("(?i)[^.].*\\.cloud"))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }

  /** A file of nodes alone is checked, and generates nothing. */
  private Generated generate(Path file, TextureBaker baker) {
    Map<String, String> stamps = new TreeMap<>();
    Compiler compiler =
        Graphs.compiler().telling(read -> stamps.put(read.toString(), BuildCache.stamp(read)));
    Map<String, byte[]> classes = Map.of();
    if (Parser.parse(InputFiles.source(file)).file().graph() == null) {
      compiler.check(file);
    } else {
      classes = classes(baker.bake(compiler.compile(file, overrides(file))), packageName(file));
    }
    return new Generated(new Compilation(stamps, List.copyOf(classes.keySet())), classes);
  }

  private Map<String, byte[]> classes(Program program, String packageName) {
    Map<String, byte[]> classes = new TreeMap<>();
    for (Target target : targets) {
      // The class comes first. The rest of an export is for reading and trying out.
      var source = target.files(program, new Target.JavaOptions(packageName, flavour)).firstEntry();
      String wanted = classNames.get(source.getKey().replace(".java", ""));
      if (wanted != null) {
        var options = new Target.JavaOptions(new JavaName(packageName, wanted), flavour);
        source = target.files(program, options).firstEntry();
      }
      String folder = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
      classes.put(folder + source.getKey(), source.getValue());
    }
    return classes;
  }

  private String packageName(Path file) {
    String name =
        sources.relativize(file).resolveSibling("").toString().replace(File.separatorChar, '.');
    if (!name.isEmpty() && !SourceVersion.isName(name)) {
      throw new InputException(
          file
              + ": a graph's folder is its package, and `"
              + name
              + "` is not a Java package name; rename the folder");
    }
    return name.isEmpty() || basePackage.isEmpty() ? basePackage + name : basePackage + "." + name;
  }
}
