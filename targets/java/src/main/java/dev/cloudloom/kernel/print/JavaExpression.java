package dev.cloudloom.kernel.print;

import dev.cloudloom.compiler.ir.Scalar;

/**
 * A Java expression.
 *
 * @param scalar what each lane holds
 */
record JavaExpression(String text, Precedence binding, Scalar scalar, Form form) {
  /** How tightly an expression holds together, loosest first. */
  enum Precedence {
    CHOICE,
    /** Comparisons, shifts and logic, whose order few remember: always bracketed in each other. */
    LOGIC,
    SUM,
    PRODUCT,
    PREFIX,
    CALL,
    /** A name or a constant, which costs nothing to repeat. */
    ATOM
  }

  enum Form {
    SCALAR,
    VECTOR,
    FLOAT_MASK,
    INT_MASK
  }

  static JavaExpression atom(String text, Scalar scalar) {
    return new JavaExpression(text, Precedence.ATOM, scalar, Form.SCALAR);
  }

  /** The text, bracketed if it binds less tightly than this. */
  String atLeast(Precedence least) {
    boolean signed = text.startsWith("-") && least.compareTo(Precedence.PREFIX) > 0;
    return binding.compareTo(least) < 0 || signed ? "(" + text + ")" : text;
  }

  /** The same bits, seen as the other sign of integer. */
  JavaExpression as(Scalar other) {
    return new JavaExpression(text, binding, other, form);
  }

  @Override
  public String toString() {
    return text;
  }
}
