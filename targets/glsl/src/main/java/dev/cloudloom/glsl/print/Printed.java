package dev.cloudloom.glsl.print;

/**
 * The text of an expression, and how tightly it holds together. Joining two adds the parentheses
 * that keep every operation in the order of the tree.
 *
 * @param operator the outermost one; empty if there is none
 */
record Printed(String text, Precedence precedence, String operator) {
  /** From the loosest to the tightest. */
  enum Precedence {
    CHOICE,
    LOGIC,
    BITWISE,
    COMPARISON,
    SUM,
    PRODUCT,
    PREFIX,
    ATOM
  }

  /** A name, a number or a call. */
  static Printed atom(String text) {
    return new Printed(text, text.startsWith("-") ? Precedence.PREFIX : Precedence.ATOM, "");
  }

  static Printed prefix(String operator, Printed operand) {
    return new Printed(operator + operand.atLeast(Precedence.ATOM), Precedence.PREFIX, operator);
  }

  /** Few people know how bitwise and logical operators rank, so those get spare parentheses. */
  static Printed infix(Printed left, String operator, Printed right) {
    Precedence own =
        switch (operator) {
          case "&&", "||" -> Precedence.LOGIC;
          case "&", "|", "^", "<<", ">>" -> Precedence.BITWISE;
          case "+", "-" -> Precedence.SUM;
          case "*", "/", "%" -> Precedence.PRODUCT;
          default -> Precedence.COMPARISON;
        };
    Precedence tighter =
        switch (own) {
          case LOGIC -> Precedence.COMPARISON;
          case COMPARISON -> Precedence.SUM;
          case SUM -> Precedence.PRODUCT;
          default -> Precedence.PREFIX;
        };
    boolean chain =
        own == Precedence.SUM
            || own == Precedence.PRODUCT
            || (own != Precedence.COMPARISON && left.operator().equals(operator));
    String text = left.atLeast(chain ? own : tighter) + " " + operator + " ";
    return new Printed(text + right.atLeast(tighter), own, operator);
  }

  static Printed choice(Printed condition, Printed yes, Printed no) {
    String text =
        condition.atLeast(Precedence.LOGIC)
            + " ? "
            + yes.atLeast(Precedence.LOGIC)
            + " : "
            + no.atLeast(Precedence.LOGIC);
    return new Printed(text, Precedence.CHOICE, "?");
  }

  /** The text, in parentheses if it is looser than its place allows. */
  String atLeast(Precedence needed) {
    return precedence.compareTo(needed) >= 0 ? text : "(" + text + ")";
  }
}
