package dev.cloudloom.compiler.emit;

import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells whoever asks which values each generated statement computes. Exports do not ask. */
public final class Provenance {
  private static final ScopedValue<Provenance> WATCHER = ScopedValue.newInstance();

  private final List<Statement> statements = new ArrayList<>();
  private final Set<Span> pending = new HashSet<>();

  /**
   * One printed statement.
   *
   * @param code as it is in the file, but for white space
   * @param origins of the values that are written out in it
   */
  public record Statement(String code, Set<Span> origins) {}

  /** Generates code on this thread, and takes note of its statements. */
  public <T> T watch(Supplier<T> generate) {
    return ScopedValue.where(WATCHER, this).call(generate::get);
  }

  /** Whether someone takes note of what this thread prints. */
  public static boolean isWatched() {
    return WATCHER.isBound();
  }

  /** In the order in which they were printed. */
  public List<Statement> statements() {
    return statements;
  }

  /** A printer is spelling out a value for its next statement. */
  public static void spelling(Value value) {
    spelling(value.isLeaf() ? null : value.origin());
  }

  /** The same, given only the text that asked for the value. */
  public static void spelling(@Nullable Span origin) {
    if (WATCHER.isBound() && origin != null) {
      WATCHER.get().pending.add(origin);
    }
  }

  /** A printer has finished a statement. */
  public static void wrote(String code) {
    if (WATCHER.isBound()) {
      Provenance notes = WATCHER.get();
      notes.statements.add(new Statement(code, Set.copyOf(notes.pending)));
      notes.pending.clear();
    }
  }
}
