package dev.cloudloom.compiler.diagnostics;

import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The errors of one run. A place keeps only its first, however often generic code is checked. */
public final class ErrorCollector {
  /** Finding a suggestion reads every name, and nobody reads past this many errors. */
  private static final int MOST_SUGGESTIONS = 100;

  private static final int MOST_NAMES_COMPARED = 200_000;

  private final Map<Object, Diagnostic> found = new LinkedHashMap<>();
  private int compared;

  public void add(Diagnostic diagnostic) {
    found.putIfAbsent(diagnostic.span() == null ? diagnostic : diagnostic.span(), diagnostic);
  }

  public void add(@Nullable Span span, String message) {
    add(new Diagnostic(span, message));
  }

  /** Runs one step, and collects its error if it throws one. */
  public void attempt(Runnable step) {
    attempt(
        () -> {
          step.run();
          return true;
        },
        false);
  }

  /** The same for a step with a result, which is {@code otherwise} if it fails. */
  public <T> T attempt(Supplier<T> step, T otherwise) {
    try {
      return step.get();
    } catch (CompileException refusal) {
      refusal.diagnostic().ifPresent(this::add);
    } catch (InputException e) {
      e.diagnostics().forEach(this::add);
    }
    return otherwise;
  }

  /** The end of a message about an unknown name: the closest known one, if any is close. */
  public String suggest(String written, Supplier<? extends Collection<String>> known) {
    if (found.size() >= MOST_SUGGESTIONS || compared > MOST_NAMES_COMPARED) {
      return "";
    }
    Collection<String> names = known.get();
    compared += names.size();
    return Suggestions.didYouMean(written, names);
  }

  /** The same for a short list, which is shown if nothing in it is close. */
  public String suggestOrList(String written, Collection<String> known) {
    String suggestion = suggest(written, () -> known);
    if (!suggestion.isEmpty() || known.isEmpty() || known.size() > 30) {
      return suggestion;
    }
    return "; use " + listed(known.stream().map(name -> "`" + name + "`").toList(), "or");
  }

  /** Such as "a, b or c". */
  public static String listed(List<String> words, String conjunction) {
    String others = String.join(", ", words.subList(0, words.size() - 1));
    return others.isEmpty() ? words.getLast() : others + " " + conjunction + " " + words.getLast();
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  /** Throws them all, if there are any: file by file, from top to bottom. */
  public void throwIfAny() {
    if (isEmpty()) {
      return;
    }
    List<Diagnostic> sorted = new ArrayList<>(found.values());
    sorted.sort(
        Comparator.comparing(
            Diagnostic::span,
            Comparator.nullsLast(
                Comparator.comparing((Span span) -> span.source().name())
                    .thenComparingInt(Span::start))));
    throw new InputException(sorted);
  }
}
