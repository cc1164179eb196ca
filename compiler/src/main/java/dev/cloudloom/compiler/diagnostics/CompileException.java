package dev.cloudloom.compiler.diagnostics;

import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.Span;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Abandons the current expression or binding. Whoever catches it reports it and goes on with the
 * next, so that one run finds every error.
 */
public final class CompileException extends RuntimeException {
  private final @Nullable Diagnostic diagnostic;

  public CompileException(@Nullable Span span, String message) {
    this(new Diagnostic(span, message));
  }

  private CompileException(@Nullable Diagnostic diagnostic) {
    super(null, null, false, false);
    this.diagnostic = diagnostic;
  }

  /** For what follows from an error that has been reported. */
  public static CompileException silent() {
    return new CompileException((Diagnostic) null);
  }

  /** The same error, with some words before its message. */
  public CompileException prefixed(String words) {
    return diagnostic == null
        ? this
        : new CompileException(diagnostic.span(), words + diagnostic.message());
  }

  /** The same error, with some words after its message. */
  public CompileException suffixed(String words) {
    return diagnostic == null
        ? this
        : new CompileException(diagnostic.span(), diagnostic.message() + words);
  }

  public Optional<Diagnostic> diagnostic() {
    return Optional.ofNullable(diagnostic);
  }
}
