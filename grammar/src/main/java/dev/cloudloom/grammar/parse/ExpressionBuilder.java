package dev.cloudloom.grammar.parse;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.antlr.CloudParser.ArgumentContext;
import dev.cloudloom.grammar.antlr.CloudParser.ArgumentsContext;
import dev.cloudloom.grammar.antlr.CloudParser.CarriedContext;
import dev.cloudloom.grammar.antlr.CloudParser.ExpressionContext;
import dev.cloudloom.grammar.antlr.CloudParser.ListContext;
import dev.cloudloom.grammar.antlr.CloudParser.LiteralContext;
import dev.cloudloom.grammar.antlr.CloudParser.LoopContext;
import dev.cloudloom.grammar.antlr.CloudParser.OperandContext;
import dev.cloudloom.grammar.antlr.CloudParser.ParenthesizedContext;
import dev.cloudloom.grammar.antlr.CloudParser.PrefixContext;
import dev.cloudloom.grammar.antlr.CloudParser.PrimaryContext;
import dev.cloudloom.grammar.antlr.CloudParser.ReferenceContext;
import dev.cloudloom.grammar.antlr.CloudParser.SuffixContext;
import dev.cloudloom.grammar.syntax.BinaryOperator;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.UnaryOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns ANTLR's flat lists of operators into trees, refusing any too deep to recurse over. */
final class ExpressionBuilder {
  private static final int TALLEST = 500;

  private final Tokens tokens;
  private final SyntaxErrors problems;
  private final Literals literals;
  private final TreeBuilder declarations;

  /** At most how many nodes stand above the one being built. */
  private int height;

  ExpressionBuilder(
      Tokens tokens, SyntaxErrors problems, Literals literals, TreeBuilder declarations) {
    this.tokens = tokens;
    this.problems = problems;
    this.literals = literals;
    this.declarations = declarations;
  }

  Expression build(ExpressionContext expression) {
    if (expression.exception != null) {
      return new Expression.Invalid(tokens.span(expression.start));
    }
    List<OperandContext> operands = expression.operand();
    return below(
        operands.size(),
        expression,
        () -> {
          Expression value =
              new PrecedenceClimbing<>(
                      operands,
                      expression.operator(),
                      symbol -> BinaryOperator.of(symbol).precedence(),
                      this::operand,
                      this::binary)
                  .tree();
          return expression.expression(0) == null
              ? value
              : new Expression.Conditional(
                  value,
                  build(expression.expression(0)),
                  build(expression.expression(1)),
                  tokens.span(expression));
        });
  }

  /** The {@code int} of {@code int<T>}, or the whole of any other word. */
  Name head(Token word) {
    int bracket = word.getText().indexOf('<');
    return part(word, 0, bracket < 0 ? word.getText().length() : bracket);
  }

  /** The {@code T} of {@code int<T>}. */
  @Nullable Name widthOf(Token word) {
    int bracket = word.getText().indexOf('<');
    return bracket < 0 ? null : part(word, bracket + 1, word.getText().length() - 1);
  }

  private Name part(Token word, int from, int to) {
    int start = tokens.span(word).start();
    return new Name(
        word.getText().substring(from, to), new Span(tokens.source(), start + from, start + to));
  }

  private Expression below(int levels, ParserRuleContext rule, Supplier<Expression> build) {
    if (height + levels > TALLEST) {
      problems.report(
          rule.start,
          "this expression chains more than " + TALLEST + " steps; split it into several bindings");
      return new Expression.Invalid(tokens.span(rule));
    }
    height += levels;
    Expression built = build.get();
    height -= levels;
    return built;
  }

  private Expression binary(
      Expression left, Token symbol, Expression right, OperandContext first, OperandContext last) {
    return new Expression.Binary(
        BinaryOperator.of(symbol.getText()),
        left,
        right,
        tokens.span(symbol),
        tokens.span(first).to(tokens.span(last)));
  }

  private Expression operand(OperandContext operand) {
    return below(
        operand.getChildCount() - 1,
        operand,
        () -> {
          PrimaryContext primary = operand.primary();
          Expression value = primary(primary);
          for (SuffixContext suffix : operand.suffix()) {
            Span span = tokens.span(primary).to(tokens.span(suffix));
            value =
                suffix.name() == null
                    ? new Expression.Index(value, build(suffix.expression()), span)
                    : new Expression.Select(value, tokens.name(suffix.name()), span);
          }
          for (PrefixContext prefix : operand.prefix().reversed()) {
            value =
                new Expression.Unary(
                    UnaryOperator.of(prefix.getText()),
                    value,
                    tokens.span(prefix).to(tokens.span(operand)));
          }
          return value;
        });
  }

  private Expression primary(PrimaryContext primary) {
    return switch (primary) {
      case LiteralContext literal -> literals.value(literal.start);
      case ParenthesizedContext inner -> build(inner.expression());
      case ListContext list -> {
        new DecimalCommaCheck(tokens, problems).check("", list.array());
        yield new Expression.ArrayLiteral(
            list.array().expression().stream().map(this::build).toList(), tokens.span(list));
      }
      case LoopContext loop -> loop(loop);
      case ReferenceContext use when use.arguments() == null ->
          new Expression.Reference(tokens.name(use.name()));
      default -> call(primary);
    };
  }

  private Expression call(PrimaryContext call) {
    var arguments = new ArrayList<Expression.Argument>();
    ArgumentsContext list = call.getRuleContext(ArgumentsContext.class, 0);
    new DecimalCommaCheck(tokens, problems).check(call.start.getText(), list);
    for (ArgumentContext argument : list.argument()) {
      arguments.add(
          new Expression.Argument(
              argument.name() == null ? null : tokens.name(argument.name()),
              build(argument.expression())));
    }
    return new Expression.Call(
        head(call.start), widthOf(call.start), List.copyOf(arguments), tokens.span(call));
  }

  private Expression loop(LoopContext loop) {
    var carried = new ArrayList<Expression.Carried>();
    for (CarriedContext value : loop.carries().carried()) {
      carried.add(
          new Expression.Carried(
              tokens.name(value.name()),
              value.type() == null ? null : declarations.type(value.type()),
              build(value.expression())));
    }
    return new Expression.Repeat(
        tokens.name(loop.name()),
        build(loop.expression(0)),
        loop.expression(1) == null ? null : build(loop.expression(1)),
        List.copyOf(carried),
        declarations.members(loop.body(), BodyKind.LOOP),
        tokens.span(loop));
  }
}
