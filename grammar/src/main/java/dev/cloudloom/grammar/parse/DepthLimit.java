package dev.cloudloom.grammar.parse;

import java.util.function.Predicate;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;

/** A parse listener that refuses deep nesting before the parser runs out of stack. */
public final class DepthLimit implements ParseTreeListener {
  private final int deepest;
  private final Predicate<ParserRuleContext> nests;
  private final Supplier<? extends RuntimeException> refusal;
  private int depth;

  /** Only the rules that {@code nests} accepts count as levels. */
  public DepthLimit(
      int deepest,
      Predicate<ParserRuleContext> nests,
      Supplier<? extends RuntimeException> refusal) {
    this.deepest = deepest;
    this.nests = nests;
    this.refusal = refusal;
  }

  @Override
  public void enterEveryRule(ParserRuleContext rule) {
    if (nests.test(rule) && ++depth > deepest) {
      throw refusal.get();
    }
  }

  @Override
  public void exitEveryRule(ParserRuleContext rule) {
    if (nests.test(rule)) {
      depth--;
    }
  }

  @Override
  public void visitTerminal(TerminalNode node) {}

  @Override
  public void visitErrorNode(ErrorNode node) {}
}
