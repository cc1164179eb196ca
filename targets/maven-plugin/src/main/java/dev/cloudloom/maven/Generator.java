package dev.cloudloom.maven;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.EachFile;
import dev.cloudloom.export.Export;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.export.Target;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.parse.Parser;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.kernel.Flavour;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * Keeps a tree of generated classes in step with a tree of graphs.
 *
 * @param classNames the user's names, by those that the classes would have
 */
record Generator(
    Path sources,
    Path output,
    List<Target> targets,
    Flavour flavour,
    String basePackage,
    Map<String, String> classNames) {
  /**
   * Compiles the files that need it, and gives them. After an error nothing has been changed.
   *
   * @param tools the files that Cloudloom itself consists of
   */
  List<Path> update(Path ledgerFile, List<Path> tools) throws IOException {
    Ledger before = Ledger.load(ledgerFile);
    String recipe = this + " " + tools.stream().map(Ledger::stamp).toList();
    Map<String, Ledger.Entry> entries = new TreeMap<>();
    List<Path> compiled = new ArrayList<>();
    var export = new Export(output);
    Set<String> outputs = new HashSet<>();
    // Only the graphs that changed are in the export, so it cannot see every clash.
    Map<String, Path> writers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    EachFile.run(
        cloudFiles(),
        file -> {
          Ledger.Entry entry = before.sources().get(file.toString());
          if (entry == null || !recipe.equals(before.recipe()) || !entry.isCurrent()) {
            entry = generate(file, export);
            compiled.add(file);
          }
          entries.put(file.toString(), entry);
          for (String written : entry.written().keySet()) {
            outputs.add(written);
            Path other = writers.put(written, file);
            if (other != null) {
              throw new InputException(
                  file
                      + ": "
                      + other
                      + " also generates "
                      + written
                      + "; rename one of the graphs");
            }
          }
        });
    requireRenamed(outputs);
    // First, since a disk that ignores case would take a renamed class for the old one.
    for (Ledger.Entry old : before.sources().values()) {
      for (String written : old.written().keySet()) {
        // The ledger of a copied project still names the original's files.
        if (!outputs.contains(written) && Path.of(written).startsWith(output)) {
          Export.requireReplaceable(Path.of(written));
          Files.deleteIfExists(Path.of(written));
        }
      }
    }
    export.writeChanges();
    entries
        .values()
        .forEach(each -> each.written().replaceAll((file, _) -> Ledger.stamp(Path.of(file))));
    new Ledger(recipe, entries).save(ledgerFile);
    return compiled;
  }

  private void requireRenamed(Set<String> written) {
    classNames.forEach(
        (usual, wanted) -> {
          if (written.stream().noneMatch(file -> Path.of(file).endsWith(wanted + ".java"))) {
            throw new InputException("<classNames>: no graph generates a class `" + usual + "`");
          }
        });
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

  /** A file of nodes alone is checked, and generates nothing. What is written has no stamp yet. */
  private Ledger.Entry generate(Path file, Export export) {
    var entry = new Ledger.Entry(new TreeMap<>(), new TreeMap<>());
    Compiler compiler =
        Graphs.compiler().telling(read -> entry.read().put(read.toString(), Ledger.stamp(read)));
    if (Parser.parse(InputFiles.source(file)).file().graph() == null) {
      compiler.check(file);
      return entry;
    }
    Program program = compiler.compile(file, Overrides.NONE);
    String packageName = packageName(file);
    for (Target target : targets) {
      // The class comes first. The rest of an export is for reading and trying out.
      var source = target.files(program, new Target.JavaOptions(packageName, flavour)).firstEntry();
      String wanted = classNames.get(source.getKey().replace(".java", ""));
      if (wanted != null) {
        var options = new Target.JavaOptions(new JavaName(packageName, wanted), flavour);
        source = target.files(program, options).firstEntry();
      }
      Path place = Path.of(packageName.replace('.', '/'), source.getKey());
      export.add(file, Map.of(place.toString(), source.getValue()));
      entry.written().put(output.resolve(place).toString(), "");
    }
    return entry;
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
