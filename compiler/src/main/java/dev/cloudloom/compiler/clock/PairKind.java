package dev.cloudloom.compiler.clock;

/**
 * What is known of a value that may be a pair of a near and a far part.
 *
 * @param depth 0 for an ordinary value, 1 for a motion, and one more for each rounding since
 * @param whole whether both parts of a pair are whole numbers
 */
record PairKind(int depth, boolean whole, Far far) {
  /** What {@link RestartLattices} may do with a far part. A mixture of two is the later one. */
  enum Far {
    /** It changes only at a restart, so a lattice may leave it out. */
    OPTIONAL,
    /** The pair is a cell of such a lattice. Its far part is zero. */
    LEFT_OUT,
    /** It may change in any frame, and the near part makes up for that. */
    NEEDED
  }

  static final PairKind NONE = new PairKind(0, false);
  static final PairKind MOTION = new PairKind(1, false);

  PairKind(int depth, boolean whole) {
    this(depth, whole, Far.NEEDED);
  }

  boolean isPair() {
    return depth > 0;
  }

  PairKind with(Far other) {
    return new PairKind(depth, whole, other);
  }

  /** The kind of a variable that starts as this, and is then given another value. */
  PairKind widened(PairKind next) {
    if (!isPair()) {
      return new PairKind(next.depth, false, next.far);
    }
    return new PairKind(
        depth, false, next.isPair() && next.far.compareTo(far) > 0 ? next.far : far);
  }
}
