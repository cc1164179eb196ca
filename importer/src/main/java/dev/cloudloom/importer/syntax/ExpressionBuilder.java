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
record ExpressionBuilder(Places places) {
  private static final int LONGEST_CHAIN = 5000;

  Expr expression(ExpressionContext context) {
    refuseLength(context);
    List<AssignmentContext> parts = context.assignment();
    Expr all = assignment(parts.getFirst());
    for (AssignmentContext part : parts.subList(1, parts.size())) {
      all = new Expr.Binary(",", all, assignment(part), places.span(part.start));
    }
    return all;
  }

  @Nullable Expr optional(@Nullable ExpressionContext context) {
    return context == null ? null : expression(context);
  }

  Expr initialiser(InitialiserContext context) {
    return context.assignment() != null
        ? assignment(context.assignment())
        : new Expr.Braces(
            context.initialiser().stream().map(this::initialiser).toList(),
            places.span(context.start));
  }

  List<Expr> arguments(ArgumentsContext context) {
    return context.assignment().stream().map(this::assignment).toList();
  }

  Expr assignment(AssignmentContext context) {
    refuseLength(context);
    Expr left =
        new PrecedenceClimbing<>(
                context.operand(),
                context.operator(),
                ExpressionBuilder::precedence,
                this::operand,
                this::binary)
            .tree();
    if (context.assignment() == null) {
      return left;
    }
    Token sign = (Token) context.getChild(2 * context.operand().size() - 1).getPayload();
    Expr right = assignment(context.assignment());
    String operator = sign.getText().substring(0, sign.getText().length() - 1);
    return context.expression() != null
        ? new Expr.Conditional(left, expression(context.expression()), right, places.span(sign))
        : new Expr.Assign(operator, left, right, false, places.span(sign));
  }

  private Expr binary(
      Expr left, Token sign, Expr right, OperandContext first, OperandContext last) {
    return places.named(
        new Expr.Binary(sign.getText(), left, right, places.span(sign)), first.start, last.stop);
  }

  private Expr operand(OperandContext context) {
    refuseLength(context);
    PrimaryContext primary = context.primary();
    Expr value = places.named(primary(primary), primary.start, primary.stop);
    for (SuffixContext suffix : context.suffix()) {
      value = places.named(suffixed(value, suffix), primary.start, suffix.stop);
    }
    for (PrefixContext prefix : context.prefix().reversed()) {
      value =
          prefix.STEP() != null
              ? stepped(value, prefix.start, false)
              : new Expr.Unary(prefix.getText(), value, places.span(prefix.start));
      value = places.named(value, prefix.start, context.stop);
    }
    return value;
  }

  private Expr primary(PrimaryContext context) {
    if (context.expression() != null) {
      return expression(context.expression());
    }
    Span span = places.span(context.start);
    return context.NAME() != null && !Set.of("true", "false").contains(context.getText())
        ? new Expr.Name(context.getText(), span)
        : new Expr.Literal(context.getText(), span);
  }

  private Expr suffixed(Expr base, SuffixContext suffix) {
    if (suffix.NAME() != null) {
      return new Expr.Member(base, suffix.NAME().getText(), places.span(suffix.stop));
    } else if (suffix.arguments() != null) {
      return new Expr.Call(base.expanded(), arguments(suffix.arguments()), base.span());
    } else if (suffix.STEP() != null) {
      return stepped(base, suffix.start, true);
    }
    return new Expr.Index(base, optional(suffix.expression()), places.span(suffix.start));
  }

  private Expr stepped(Expr target, Token sign, boolean givesOld) {
    Span span = places.span(sign);
    return new Expr.Assign(
        sign.getText().substring(1), target, new Expr.Literal("1", span), givesOld, span);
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
