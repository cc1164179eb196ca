package dev.cloudloom.grammar.format;

import java.util.List;

/** Text and the places where it may break, after Wadler's "prettier printer". */
sealed interface Doc {
  Doc NOTHING = new Text("");
  Doc SPACE = new Text(" ");

  /** A space, or a line break if its group is broken. */
  Doc LINE = new Line(" ", false);

  /** Nothing, or a line break if its group is broken. */
  Doc SOFT_LINE = new Line("", false);

  Doc HARD_LINE = new Line("", true);

  /** Whether it holds a line break whatever the width, and so breaks every group around it. */
  boolean forced();

  record Text(String text) implements Doc {
    @Override
    public boolean forced() {
      return false;
    }
  }

  /** A comment that ends its line. It may run past the margin, and takes no room from the code. */
  record Remark(String text) implements Doc {
    @Override
    public boolean forced() {
      return true;
    }
  }

  record Line(String whenFlat, boolean forced) implements Doc {}

  /** Text that is there only if its group is broken. */
  record IfBroken(String text) implements Doc {
    @Override
    public boolean forced() {
      return false;
    }
  }

  record Sequence(Role role, List<Doc> parts, boolean forced) implements Doc {}

  /** What a sequence does to its parts. */
  enum Role {
    PLAIN,
    /** Lines that start in it are one level deeper. */
    INDENT,
    /** It goes on one line if it fits; otherwise all of its own lines break. */
    GROUP
  }

  static Doc of(Doc... parts) {
    return of(List.of(parts));
  }

  static Doc of(List<Doc> parts) {
    return sequence(Role.PLAIN, parts);
  }

  static Doc indent(Doc... parts) {
    return sequence(Role.INDENT, List.of(parts));
  }

  static Doc group(Doc... parts) {
    return sequence(Role.GROUP, List.of(parts));
  }

  private static Doc sequence(Role role, List<Doc> parts) {
    return new Sequence(role, parts, parts.stream().anyMatch(Doc::forced));
  }
}
