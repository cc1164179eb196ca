package dev.cloudloom.compiler.ir;

/** How often a value changes. */
public enum Rate {
  CONSTANT,
  FRAME,
  COLUMN,
  ROW,
  PIXEL;

  /** The rate of something computed from values of both rates. */
  public Rate join(Rate other) {
    if (!isUniform() && !other.isUniform() && this != other) {
      return PIXEL;
    }
    return compareTo(other) >= 0 ? this : other;
  }

  /** Whether all the pixels of a frame agree. */
  public boolean isUniform() {
    return this == CONSTANT || this == FRAME;
  }
}
