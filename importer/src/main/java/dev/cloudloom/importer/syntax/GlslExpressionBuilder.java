package dev.cloudloom.importer.syntax;

import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.antlr.GlslParser.ArgumentsContext;
import dev.cloudloom.grammar.antlr.GlslParser.AssignmentContext;
import dev.cloudloom.grammar.antlr.GlslParser.ExpressionContext;
import dev.cloudloom.grammar.antlr.GlslParser.InitialiserContext;
import dev.cloudloom.grammar.antlr.GlslParser.OperandContext;
import dev.cloudloom.grammar.antlr.GlslParser.PrefixContext;
import dev.cloudloom.grammar.antlr.GlslParser.PrimaryContext;
import dev.cloudloom.grammar.antlr.GlslParser.SuffixContext;
import dev.cloudloom.grammar.parse.PrecedenceClimbing;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds expressions from the parser's flat lists of operators. */
record GlslExpressionBuilder(TokenLocator places) {
  private static final int LONGEST_CHAIN = 5000;

  GlslExpression expression(ExpressionContext context) {
    refuseLength(context);
    List<AssignmentContext> parts = context.assignment();
    GlslExpression all = assignment(parts.getFirst());
    for (AssignmentContext part : parts.subList(1, parts.size())) {
      all = new GlslExpression.Binary(",", all, assignment(part), places.span(part.start));
    }
    return all;
  }

  @Nullable GlslExpression optional(@Nullable ExpressionContext context) {
    return context == null ? null : expression(context);
  }

  GlslExpression initialiser(InitialiserContext context) {
    return context.assignment() != null
        ? assignment(context.assignment())
        : new GlslExpression.Braces(
            context.initialiser().stream().map(this::initialiser).toList(),
            places.span(context.start));
  }

  List<GlslExpression> arguments(ArgumentsContext context) {
    return context.assignment().stream().map(this::assignment).toList();
  }

  GlslExpression assignment(AssignmentContext context) {
    refuseLength(context);
    GlslExpression left =
        new PrecedenceClimbing<>(
                context.operand(),
                context.operator(),
                GlslExpressionBuilder::precedence,
                this::operand,
                this::binary)
            .tree();
    if (context.assignment() == null) {
      return left;
    }
    Token sign = (Token) context.getChild(2 * context.operand().size() - 1).getPayload();
    GlslExpression right = assignment(context.assignment());
    String operator = sign.getText().substring(0, sign.getText().length() - 1);
    return context.expression() != null
        ? new GlslExpression.Conditional(
            left, expression(context.expression()), right, places.span(sign))
        : new GlslExpression.Assign(operator, left, right, false, places.span(sign));
  }

  private GlslExpression binary(
      GlslExpression left,
      Token sign,
      GlslExpression right,
      OperandContext first,
      OperandContext last) {
    return places.named(
        new GlslExpression.Binary(sign.getText(), left, right, places.span(sign)),
        first.start,
        last.stop);
  }

  private GlslExpression operand(OperandContext context) {
    refuseLength(context);
    PrimaryContext primary = context.primary();
    GlslExpression value = places.named(primary(primary), primary.start, primary.stop);
    for (SuffixContext suffix : context.suffix()) {
      value = places.named(suffixed(value, suffix), primary.start, suffix.stop);
    }
    for (PrefixContext prefix : context.prefix().reversed()) {
      value =
          prefix.STEP() != null
              ? stepped(value, prefix.start, false)
              : new GlslExpression.Unary(prefix.getText(), value, places.span(prefix.start));
      value = places.named(value, prefix.start, context.stop);
    }
    return value;
  }

  private GlslExpression primary(PrimaryContext context) {
    if (context.expression() != null) {
      return expression(context.expression());
    }
    Span span = places.span(context.start);
    return context.NAME() != null && !Set.of("true", "false").contains(context.getText())
        ? new GlslExpression.Name(context.getText(), span)
        : new GlslExpression.Literal(context.getText(), span);
  }

  private GlslExpression suffixed(GlslExpression base, SuffixContext suffix) {
    if (suffix.NAME() != null) {
      return new GlslExpression.Member(base, suffix.NAME().getText(), places.span(suffix.stop));
    } else if (suffix.arguments() != null) {
      return new GlslExpression.Call(base.expanded(), arguments(suffix.arguments()), base.span());
    } else if (suffix.STEP() != null) {
      return stepped(base, suffix.start, true);
    }
    return new GlslExpression.Index(base, optional(suffix.expression()), places.span(suffix.start));
  }

  private GlslExpression stepped(GlslExpression target, Token sign, boolean givesOld) {
    Span span = places.span(sign);
    return new GlslExpression.Assign(
        sign.getText().substring(1), target, new GlslExpression.Literal("1", span), givesOld, span);
  }

  private void refuseLength(ParserRuleContext context) {
    if (context.getChildCount() > 2 * LONGEST_CHAIN) {
      throw new InputException(
          places.span(context.start), "this expression has more than 5,000 operators; split it up");
    }
  }

  private static int precedence(String operator) {
    return switch (operator) {
      case "||" -> 0;
      case "^^" -> 1;
      case "&&" -> 2;
      case "|" -> 3;
      case "^" -> 4;
      case "&" -> 5;
      case "==", "!=" -> 6;
      case "<", ">", "<=", ">=" -> 7;
      case "<<", ">>" -> 8;
      case "+", "-" -> 9;
      default -> 10;
    };
  }
}
