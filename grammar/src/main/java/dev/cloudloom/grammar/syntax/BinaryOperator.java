package dev.cloudloom.grammar.syntax;

/** What can stand between two values. All group from the left. */
public enum BinaryOperator {
  MULTIPLY("*", 9),
  DIVIDE("/", 9),
  MODULO("%", 9),
  ADD("+", 8),
  SUBTRACT("-", 8),
  SHIFT_LEFT("<<", 7),
  SHIFT_RIGHT(">>", 7),
  BIT_AND("&", 6),
  BIT_XOR("^", 5),
  BIT_OR("|", 4),
  LESS("<", 3),
  LESS_EQUAL("<=", 3),
  GREATER(">", 3),
  GREATER_EQUAL(">=", 3),
  EQUAL("==", 3),
  NOT_EQUAL("!=", 3),
  AND("&&", 2),
  OR("||", 1);

  private final String symbol;
  private final int precedence;

  BinaryOperator(String symbol, int precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  /** The operator that is written {@code symbol}. */
  public static BinaryOperator of(String symbol) {
    for (BinaryOperator operator : values()) {
      if (operator.symbol.equals(symbol)) {
        return operator;
      }
    }
    throw new IllegalArgumentException(symbol);
  }

  public String symbol() {
    return symbol;
  }

  /** The higher, the tighter it binds. */
  public int precedence() {
    return precedence;
  }
}
