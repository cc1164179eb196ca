package dev.cloudloom.samples.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Source text as a tree, so that a graph which fails can be cut down.
 *
 * @param simplest what may stand in its place; pieces that agree on this have one type
 * @param parts strings and pieces
 */
record Piece(@Nullable String simplest, List<Object> parts) {
  static Piece of(Object... parts) {
    return new Piece(null, Arrays.asList(parts));
  }

  /** Text that can be left out, if nothing reads it. */
  static Piece optional(Object... parts) {
    return new Piece("", Arrays.asList(parts));
  }

  /** A piece that still fails, and in which no single cut does. */
  Piece shrunk(Predicate<String> fails) {
    Piece smaller = cut(fails);
    return smaller.toString().equals(toString()) ? smaller : smaller.shrunk(fails);
  }

  /** Cuts from the end, since text reads only what comes before it. */
  private Piece cut(Predicate<String> fails) {
    if (simplest != null && toString().length() > simplest.length() && fails.test(simplest)) {
      return new Piece(simplest, List.of(simplest));
    }
    List<Object> kept = new ArrayList<>(parts);
    for (int i = kept.size() - 1; i >= 0; i--) {
      if (kept.get(i) instanceof Piece part) {
        if (isExpression() && isLike(part) && fails.test(part.toString())) {
          return part.cut(fails);
        }
        String before = text(kept.subList(0, i));
        String after = text(kept.subList(i + 1, kept.size()));
        kept.set(i, part.cut(middle -> fails.test(before + middle + after)));
      }
    }
    return new Piece(simplest, kept);
  }

  private boolean isExpression() {
    return simplest != null && !simplest.isEmpty();
  }

  private boolean isLike(Piece other) {
    return simplest != null && simplest.equals(other.simplest);
  }

  private static String text(List<Object> parts) {
    return parts.stream().map(Object::toString).collect(joining());
  }

  @Override
  public String toString() {
    return text(parts);
  }
}
