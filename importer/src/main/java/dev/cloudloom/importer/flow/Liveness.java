package dev.cloudloom.importer.flow;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The terms that some results depend on, and who reads each. */
public final class Liveness {
  private final Map<Term, Integer> reads = new HashMap<>();
  private final Map<Term, String> readerNames = new HashMap<>();
  private final Map<Term, Term> readers = new HashMap<>();
  private final Map<Term, RepeatLoop.Carried> slots = new HashMap<>();
  private final Set<RepeatLoop.Carried> carried = new HashSet<>();
  private final Set<RepeatLoop.Carried> leaving = new HashSet<>();
  private final Deque<Term> pending = new ArrayDeque<>();

  /** Does not look inside the terms that {@code opaque} accepts. */
  public Liveness(List<ImportedDefinition.Output> results, Predicate<Term> opaque) {
    results.forEach(result -> read(result.value(), result.name()));
    while (!pending.isEmpty()) {
      Term term = pending.pop();
      if (opaque.test(term)) {
        continue;
      }
      if (term.operation() instanceof TermOperation.Repeat(RepeatLoop loop)) {
        loop.carried().forEach(each -> slots.put(each.current(), each));
      }
      for (Term operand : term.operands()) {
        read(operand, term.name());
        readers.put(operand, term);
      }
      if (term.operation() instanceof TermOperation.Output(int index)
          && term.operand(0).operation() instanceof TermOperation.Repeat(RepeatLoop loop)) {
        // The loop is on top of the stack if it is new, and must list its slots first.
        pending.addLast(loop.carried().get(index).current());
        leaving.add(loop.carried().get(index));
      }
      RepeatLoop.Carried slot = slots.get(term);
      if (slot != null && carried.add(slot)) {
        reads.putIfAbsent(term, 0);
        String name = ((TermOperation.Local) term.operation()).name();
        read(slot.start(), name);
        read(slot.next(), name);
      }
    }
  }

  public static Liveness of(List<Term> results) {
    return new Liveness(
        results.stream().map(it -> new ImportedDefinition.Output("", it)).toList(), _ -> false);
  }

  private void read(Term term, @Nullable String by) {
    if (reads.merge(term, 1, Integer::sum) == 1) {
      pending.push(term);
    }
    readerNames.put(term, by == null ? "" : by);
  }

  /** Each after its operands. */
  public List<Term> terms() {
    return reads.keySet().stream().sorted(Comparator.comparingInt(Term::serial)).toList();
  }

  public boolean has(Term term) {
    return reads.containsKey(term);
  }

  public boolean has(RepeatLoop.Carried slot) {
    return carried.contains(slot);
  }

  /** Whether a carried value is read after its loop. */
  public boolean isResult(RepeatLoop.Carried slot) {
    return leaving.contains(slot);
  }

  public int reads(Term term) {
    return reads.getOrDefault(term, 0);
  }

  /** A term that reads this one, if a term does. */
  public @Nullable Term reader(Term term) {
    return readers.get(term);
  }

  /** The name of a term, output or carried value that reads this one, or else empty. */
  public String readerName(Term term) {
    return readerNames.getOrDefault(term, "");
  }
}
