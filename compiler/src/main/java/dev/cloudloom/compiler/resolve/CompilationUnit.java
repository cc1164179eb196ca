package dev.cloudloom.compiler.resolve;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.CloudFile;
import dev.cloudloom.grammar.syntax.Node;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One parsed file, and the nodes that it declares. Equal only to itself. */
public final class CompilationUnit {
  /** Where a file comes from, which decides what it sees and who is told of its errors. */
  public enum Origin {
    CORE,
    LIBRARY,
    USER
  }

  /** A call tries each node of its name. Those past this many cannot be found. */
  public static final int MOST_OVERLOADS = 64;

  private final CloudFile file;
  private final Origin origin;
  private final @Nullable Path folder;
  private final List<NodeDeclaration> declarations = new ArrayList<>();
  private final Map<String, List<NodeDeclaration>> byName = new HashMap<>();
  final List<CompilationUnit> imports = new ArrayList<>();

  boolean lacksImport;

  CompilationUnit(CloudFile file, Origin origin, @Nullable Path folder) {
    this.file = file;
    this.origin = origin;
    this.folder = folder;
    for (Node node : file.nodes()) {
      NodeDeclaration declaration = new NodeDeclaration(this, node);
      declarations.add(declaration);
      List<NodeDeclaration> overloads =
          byName.computeIfAbsent(node.name().text(), _ -> new ArrayList<>());
      if (overloads.size() < MOST_OVERLOADS) {
        overloads.add(declaration);
      }
    }
  }

  /** With another text that has the same imports. */
  CompilationUnit with(CloudFile other) {
    CompilationUnit unit = new CompilationUnit(other, origin, folder);
    unit.imports.addAll(imports);
    unit.lacksImport = lacksImport;
    return unit;
  }

  public CloudFile file() {
    return file;
  }

  public List<CompilationUnit> imports() {
    return imports;
  }

  /** Whether an import could not be read, so that an unknown node may well be one of its own. */
  public boolean lacksImport() {
    return lacksImport;
  }

  public Origin origin() {
    return origin;
  }

  /** What its paths are relative to; null for the library, whose files are resources. */
  public @Nullable Path folder() {
    return folder;
  }

  /** The last part of its path. */
  public String fileName() {
    return String.valueOf(Path.of(file.source().name()).getFileName());
  }

  public List<NodeDeclaration> declarations() {
    return declarations;
  }

  public List<NodeDeclaration> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  Set<String> names() {
    return byName.keySet();
  }

  /** A path as a file wrote it, with either kind of slash, from a folder. */
  public static Path resolve(Path folder, String written, @Nullable Span span) {
    try {
      Path file = InputFiles.named(folder, written);
      // Reading a pipe or a terminal would wait for ever.
      if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
        throw new CompileException(span, file + ": this is a device or a pipe; name a file");
      }
      return file;
    } catch (InvalidPathException e) {
      throw new CompileException(span, "this path cannot be used: " + e.getReason());
    }
  }
}
