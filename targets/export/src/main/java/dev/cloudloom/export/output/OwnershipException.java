package dev.cloudloom.export.output;

import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import java.util.List;

/** A refusal to write over someone else's work. Forcing the write overrides it. */
public final class OwnershipException extends InputException {
  public OwnershipException(List<String> reasons) {
    super(reasons.stream().map(reason -> new Diagnostic(null, reason)).toList());
  }
}
