package dev.cloudloom.graph.edit;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.TextPatch;
import dev.cloudloom.grammar.syntax.CloudFile;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.graph.SyntaxQueries;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Keeps a file's imports and images found when the file goes to another folder. */
public final class RelativePaths {
  private RelativePaths() {}

  /** The text with each relative path leading from the new folder to the same file. */
  public static String moved(CloudFile file, Path from, Path to) {
    Map<Span, String> paths = new HashMap<>();
    file.imports().forEach(line -> paths.put(line.span(), line.path()));
    for (Expression root : CallSites.values(file)) {
      SyntaxQueries.walk(
          root,
          part -> {
            if (part instanceof Expression.StringLiteral(String path, Span span)) {
              paths.put(span, path);
            }
          });
    }
    TextPatch patch = new TextPatch();
    paths.forEach(
        (span, written) -> {
          String path = written.replace('\\', '/');
          File old = new File(from.toFile(), path);
          // What is not there may be a file of the library, or may be waiting in the new folder.
          if (!new File(path).isAbsolute() && old.isFile()) {
            patch.replace(span, SyntaxQueries.quoted(way(to, old.toPath())));
          }
        });
    return patch.apply(file.source().text());
  }

  /** How a graph in a folder names a file, so that the two can move together. */
  public static String way(Path folder, Path file) {
    Path from = folder.toAbsolutePath().normalize();
    Path to = file.toAbsolutePath().normalize();
    return (Objects.equals(from.getRoot(), to.getRoot()) ? from.relativize(to) : to)
        .toString()
        .replace(File.separatorChar, '/');
  }
}
