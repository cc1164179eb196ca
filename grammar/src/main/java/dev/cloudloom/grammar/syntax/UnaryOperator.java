package dev.cloudloom.grammar.syntax;

import java.util.Arrays;

/** What can stand before a value. */
public enum UnaryOperator {
  NEGATE("-"),
  NOT("!"),
  COMPLEMENT("~");

  private final String symbol;

  UnaryOperator(String symbol) {
    this.symbol = symbol;
  }

  /** The operator that is written {@code symbol}. */
  public static UnaryOperator of(String symbol) {
    return Arrays.stream(values())
        .filter(each -> each.symbol.equals(symbol))
        .findAny()
        .orElseThrow();
  }

  public String symbol() {
    return symbol;
  }
}
