package dev.cloudloom.grammar.syntax;

import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file. Its version is the current one or an older one. */
public record CloudFile(
    Source source,
    FormatVersion version,
    List<Import> imports,
    List<Node> nodes,
    @Nullable Graph graph) {
  /** {@code import "path"}; the span is that of the quoted path. */
  public record Import(String path, Span span) {}
}
