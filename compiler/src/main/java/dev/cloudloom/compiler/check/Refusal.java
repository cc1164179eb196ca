package dev.cloudloom.compiler.check;

import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.Span;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Abandons the expression or binding in hand. Whoever catches it reports it and goes on with the
 * next, so that one run finds every error.
 */
public final class Refusal extends RuntimeException {
  private final @Nullable Diagnostic diagnostic;

  public Refusal(@Nullable Span span, String message) {
    this(new Diagnostic(span, message));
  }

  private Refusal(@Nullable Diagnostic diagnostic) {
    super(null, null, false, false);
    this.diagnostic = diagnostic;
  }

  /** For what follows from an error that has been reported. */
  public static Refusal silent() {
    return new Refusal((Diagnostic) null);
  }

  /** The same refusal, with some words before its message. */
  public Refusal prefixed(String words) {
    return diagnostic == null ? this : new Refusal(diagnostic.span(), words + diagnostic.message());
  }

  /** The same refusal, with some words after its message. */
  public Refusal suffixed(String words) {
    return diagnostic == null ? this : new Refusal(diagnostic.span(), diagnostic.message() + words);
  }

  Optional<Diagnostic> diagnostic() {
    return Optional.ofNullable(diagnostic);
  }
}
