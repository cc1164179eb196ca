package dev.cloudloom.grammar;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's input cannot be used. Front ends print the message, never the stack. */
public class InputException extends RuntimeException {
  private final List<Diagnostic> diagnostics;

  public InputException(List<Diagnostic> diagnostics) {
    super(Diagnostic.print(diagnostics));
    this.diagnostics = List.copyOf(diagnostics);
  }

  public InputException(@Nullable Span span, String message) {
    this(List.of(new Diagnostic(span, message)));
  }

  public InputException(String message) {
    this(null, message);
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
