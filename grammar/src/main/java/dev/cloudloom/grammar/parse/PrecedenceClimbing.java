package dev.cloudloom.grammar.parse;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/**
 * Both grammars read binary operators as a flat list, which keeps a cold parser fast. This groups
 * such a list from the left, by precedence climbing.
 *
 * @param operators one between each two operands
 * @param precedence of an operator's text; the higher, the tighter it binds
 * @param <O> an operand as it was parsed
 * @param <T> the tree that is built
 */
public record PrecedenceClimbing<O, T>(
    List<O> operands,
    List<? extends ParserRuleContext> operators,
    ToIntFunction<String> precedence,
    Function<O, T> leaf,
    Join<O, T> join) {
  /** Builds one operation, which reaches from the operand {@code first} to {@code last}. */
  public interface Join<O, T> {
    T of(T left, Token operator, T right, O first, O last);
  }

  private record Group<T>(T tree, int last) {}

  public T tree() {
    return group(0, Integer.MIN_VALUE).tree();
  }

  /** Takes operands for as long as their operators bind more tightly than {@code floor}. */
  private Group<T> group(int first, int floor) {
    T left = leaf.apply(operands.get(first));
    int last = first;
    while (last < operators.size()) {
      Token operator = operators.get(last).start;
      int own = precedence.applyAsInt(operator.getText());
      if (own <= floor) {
        break;
      }
      Group<T> right = group(last + 1, own);
      last = right.last();
      left = join.of(left, operator, right.tree(), operands.get(first), operands.get(last));
    }
    return new Group<>(left, last);
  }
}
