package dev.cloudloom.importer.write;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.importer.flow.Definition;
import dev.cloudloom.importer.flow.Loop;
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
final class Blocks {
  private final Block top = new Block(new Names(null), new ArrayList<>());
  private final Map<Loop, Block> loops = new HashMap<>();

  /** The loops that have named something and are not finished. */
  private final Set<Loop> open = new HashSet<>();

  private final Deque<Definition.Comment> comments;
  private final NavigableSet<Integer> commented = new TreeSet<>();

  record Block(Names names, List<Line> lines) {}

  Blocks(List<Definition.Comment> comments) {
    this.comments = new ArrayDeque<>(comments);
    comments.forEach(comment -> commented.add(comment.position().serial()));
  }

  Block of(@Nullable Loop loop) {
    if (loop == null) {
      return top;
    }
    Names around = of(loop.outer()).names();
    return loops.computeIfAbsent(loop, _ -> new Block(new Names(around), new ArrayList<>()));
  }

  /** A constant is named outside a loop that is half written, and the loop must still see it. */
  String fresh(@Nullable Loop loop, String wanted) {
    String name = of(loop).names().fresh(wanted);
    if (open.stream().anyMatch(other -> other != loop && of(other).names().isOwn(name))) {
      return fresh(loop, wanted);
    } else if (loop != null) {
      open.add(loop);
    }
    return name;
  }

  void close(Loop loop) {
    open.remove(loop);
  }

  /** Writes the comments that come before a term. */
  void commentsBefore(int serial) {
    while (!comments.isEmpty() && comments.getFirst().position().serial() < serial) {
      Definition.Comment comment = comments.removeFirst();
      Span span = comment.position().span();
      List<Line> lines = of(comment.position().loop()).lines();
      if (!lines.isEmpty() && !lines.getLast().text().startsWith("//")) {
        lines.add(new Line("", span));
      }
      comment.lines().forEach(line -> lines.add(new Line("// " + line, span)));
    }
  }

  boolean hasCommentBetween(Term first, Term second) {
    return !commented.subSet(first.serial(), second.serial()).isEmpty();
  }
}
