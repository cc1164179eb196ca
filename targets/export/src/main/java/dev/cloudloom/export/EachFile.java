package dev.cloudloom.export;

import dev.cloudloom.compiler.pipeline.Parallel;
import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Does one thing to several files, so that a bad one does not hide the problems of the rest. */
public final class EachFile {
  private EachFile() {}

  /** Throws one {@link InputException} at the end, if any file did. */
  public static void run(List<Path> files, Consumer<Path> action) {
    // Two files that import the same broken one would each report it.
    var problems = new LinkedHashSet<Diagnostic>();
    for (Path file : files) {
      try {
        action.accept(file);
      } catch (InputException e) {
        problems.addAll(e.diagnostics());
      }
    }
    if (!problems.isEmpty()) {
      throw new InputException(List.copyOf(problems));
    }
  }

  /** The same for work that several processors can share. Its results are then used in order. */
  public static <T> void run(List<Path> files, Function<Path, T> work, BiConsumer<Path, T> use) {
    Iterator<Supplier<T>> outcomes = Parallel.outcomes(files, work).iterator();
    run(files, file -> use.accept(file, outcomes.next().get()));
  }
}
