package dev.cloudloom.editor.document;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Undo and redo. A step keeps the whole text, so undoing gives back every character. */
final class UndoHistory {
  /** The oldest steps are forgotten beyond this many characters in all. */
  private static final long MOST_CHARACTERS = 100_000_000;

  private record Step(String label, DocumentState state) {}

  private final Deque<Step> past = new ArrayDeque<>();
  private final Deque<Step> future = new ArrayDeque<>();
  private long characters;
  private boolean inGesture;

  /** The label of the open gesture's step, once it has made one. */
  private @Nullable String joining;

  /** Notes a change. Within a gesture, changes with one label are one step. */
  void record(String label, DocumentState before) {
    future.clear();
    if (!label.equals(joining)) {
      remember(new Step(label, before));
    }
    joining = inGesture ? label : null;
  }

  private void remember(Step step) {
    past.push(step);
    characters += step.state.text().length();
    while (characters > MOST_CHARACTERS) {
      characters -= past.removeLast().state.text().length();
    }
  }

  private Step recall() {
    characters -= past.getFirst().state.text().length();
    return past.pop();
  }

  void begin() {
    inGesture = true;
    joining = null;
  }

  /** Ends a gesture. One that came back to where it started leaves no step. */
  void end(DocumentState now) {
    if (joining != null && past.getFirst().state.text().equals(now.text())) {
      recall();
    }
    inGesture = false;
    joining = null;
  }

  /** Ends a gesture, and gives the state from before it. */
  DocumentState cancel(DocumentState now) {
    DocumentState before = joining == null ? now : recall().state;
    inGesture = false;
    joining = null;
    return before;
  }

  Optional<String> undoLabel() {
    return Optional.ofNullable(past.peek()).map(Step::label);
  }

  Optional<String> redoLabel() {
    return Optional.ofNullable(future.peek()).map(Step::label);
  }

  DocumentState undo(DocumentState now) {
    joining = null;
    if (past.isEmpty()) {
      return now;
    }
    Step step = recall();
    future.push(new Step(step.label, now));
    return step.state;
  }

  DocumentState redo(DocumentState now) {
    joining = null;
    if (future.isEmpty()) {
      return now;
    }
    Step step = future.pop();
    remember(new Step(step.label, now));
    return step.state;
  }
}
