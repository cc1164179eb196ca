package dev.cloudloom.grammar.parse;

import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.syntax.CloudFile;
import java.util.List;

/**
 * What could be read of a file, and its syntax errors in the order of the text.
 *
 * @param complete whether every declaration is in the tree, though its value may be {@link
 *     dev.cloudloom.grammar.syntax.Expression.Invalid}. If not, checking the tree would only report
 *     the absence of what the parser had to drop.
 */
public record Parsed(CloudFile file, List<Diagnostic> diagnostics, boolean complete) {
  /** The tree of a file that has no syntax errors. */
  public CloudFile orThrow() {
    if (!diagnostics.isEmpty()) {
      throw new InputException(diagnostics);
    }
    return file;
  }
}
