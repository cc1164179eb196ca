package dev.cloudloom.editor.document;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Undo and redo. A step keeps the whole text, so undoing gives back every character. */
final class UndoHistory {
  /** The oldest steps are forgotten beyond this many characters in all. */
  private static final long MOST_CHARACTERS = 100_000_000;

  /** A change, with the state that undoing or redoing it leads to. */
  private record UndoStep(String label, DocumentState state) {}

  /**
   * The latest step, while a gesture may still add to it or take it back.
   *
   * @param displaced the steps that could be redone before the gesture
   */
  private record OpenStep(Gesture gesture, List<UndoStep> displaced) {}

  private final Deque<UndoStep> past = new ArrayDeque<>();
  private final Deque<UndoStep> future = new ArrayDeque<>();
  private long characters;
  private @Nullable OpenStep open;

  /** Notes a change. Consecutive changes of one gesture are one step. */
  void record(String label, DocumentState before, @Nullable Gesture gesture) {
    if (gesture != null && isOpen(gesture)) {
      return;
    }
    close(before);
    open = gesture == null ? null : new OpenStep(gesture, List.copyOf(future));
    future.clear();
    push(new UndoStep(label, before));
  }

  boolean isOpen(Gesture gesture) {
    return open != null && open.gesture.equals(gesture);
  }

  /** Closes the open step, if there is one. A step that changed nothing in the end is dropped. */
  void close(DocumentState now) {
    if (open != null && past.getFirst().state.text().equals(now.text())) {
      dropOpenStep();
    }
    open = null;
  }

  /** Forgets the open step, and gives the state from before it. */
  DocumentState dropOpenStep() {
    future.addAll(requireNonNull(open).displaced);
    open = null;
    return pop().state;
  }

  private void push(UndoStep step) {
    past.push(step);
    characters += step.state.text().length();
    while (characters > MOST_CHARACTERS) {
      characters -= past.removeLast().state.text().length();
    }
  }

  private UndoStep pop() {
    characters -= past.getFirst().state.text().length();
    return past.pop();
  }

  Optional<String> undoLabel() {
    return Optional.ofNullable(past.peek()).map(UndoStep::label);
  }

  Optional<String> redoLabel() {
    return Optional.ofNullable(future.peek()).map(UndoStep::label);
  }

  DocumentState undo(DocumentState now) {
    close(now);
    if (past.isEmpty()) {
      return now;
    }
    UndoStep step = pop();
    future.push(new UndoStep(step.label, now));
    return step.state;
  }

  DocumentState redo(DocumentState now) {
    close(now);
    if (future.isEmpty()) {
      return now;
    }
    UndoStep step = future.pop();
    push(new UndoStep(step.label, now));
    return step.state;
  }
}
