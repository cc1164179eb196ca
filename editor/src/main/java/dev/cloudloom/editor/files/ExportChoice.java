package dev.cloudloom.editor.files;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.export.Export;
import dev.cloudloom.export.Target;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.kernel.Flavour;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * Where a graph is exported to, and as what.
 *
 * @param javaPackage for the targets that write Java; empty for the unnamed one
 */
public record ExportChoice(Target target, Path folder, String javaPackage) {
  String print() {
    return target + "\n" + folder + "\n" + javaPackage;
  }

  static Optional<ExportChoice> parse(String printed) {
    String[] parts = printed.split("\n", -1);
    return Stream.of(Target.values())
        .filter(target -> parts.length == 3 && target.toString().equals(parts[0]))
        .findFirst()
        .map(target -> new ExportChoice(target, Path.of(parts[1]), parts[2]));
  }

  /** Compiles a text and writes its files, as the command line does. */
  public List<Path> export(Compiler compiler, Source source, Path sourceFolder) {
    if (!javaPackage.isEmpty() && !SourceVersion.isName(javaPackage)) {
      throw new InputException(
          "`" + javaPackage + "` is not a Java package name like com.example.sky");
    }
    var export = new Export(folder);
    export.add(
        sourceFolder.resolve(source.name()),
        target.files(
            compiler.compile(source, sourceFolder, Overrides.NONE),
            new Target.JavaOptions(javaPackage, Flavour.VECTOR)));
    return export.write();
  }
}
