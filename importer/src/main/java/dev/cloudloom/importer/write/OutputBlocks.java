package dev.cloudloom.importer.write;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.importer.flow.ImportedDefinition;
import dev.cloudloom.importer.flow.RepeatLoop;
import dev.cloudloom.importer.flow.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The lines and names of one definition and of each loop in it, and the comments among them. */
final class OutputBlocks {
  private final Block top = new Block(new NameAllocator(null), new ArrayList<>());
  private final Map<RepeatLoop, Block> loops = new HashMap<>();

  /** The loops that have named something and are not finished. */
  private final Set<RepeatLoop> open = new HashSet<>();

  private final Deque<ImportedDefinition.Comment> comments;
  private final NavigableSet<Integer> commented = new TreeSet<>();

  record Block(NameAllocator names, List<OutputLine> lines) {}

  OutputBlocks(List<ImportedDefinition.Comment> comments) {
    this.comments = new ArrayDeque<>(comments);
    comments.forEach(comment -> commented.add(comment.position().serial()));
  }

  Block of(@Nullable RepeatLoop loop) {
    if (loop == null) {
      return top;
    }
    NameAllocator around = of(loop.outer()).names();
    return loops.computeIfAbsent(
        loop, _ -> new Block(new NameAllocator(around), new ArrayList<>()));
  }

  /** A constant is named outside a loop that is half written, and the loop must still see it. */
  String fresh(@Nullable RepeatLoop loop, String wanted) {
    String name = of(loop).names().fresh(wanted);
    if (open.stream().anyMatch(other -> other != loop && of(other).names().isOwn(name))) {
      return fresh(loop, wanted);
    } else if (loop != null) {
      open.add(loop);
    }
    return name;
  }

  void close(RepeatLoop loop) {
    open.remove(loop);
  }

  /** Writes the comments that come before a term. */
  void commentsBefore(int serial) {
    while (!comments.isEmpty() && comments.getFirst().position().serial() < serial) {
      ImportedDefinition.Comment comment = comments.removeFirst();
      Span span = comment.position().span();
      List<OutputLine> lines = of(comment.position().loop()).lines();
      if (!lines.isEmpty() && !lines.getLast().text().startsWith("//")) {
        lines.add(new OutputLine("", span));
      }
      comment.lines().forEach(line -> lines.add(new OutputLine("// " + line, span)));
    }
  }

  boolean hasCommentBetween(Term first, Term second) {
    return !commented.subSet(first.serial(), second.serial()).isEmpty();
  }
}
