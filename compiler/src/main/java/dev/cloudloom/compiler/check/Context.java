package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.check.ValueType.Numeric;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Range;
import dev.cloudloom.grammar.syntax.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where an expression stands.
 *
 * @param types what the node's type variables stand for
 * @param part the part of a node that it is in; null in a graph
 * @param kind that of the graph that it is in; null in a node, or if the kind is unknown
 */
record Context(
    Nodes nodes,
    Problems problems,
    Unit unit,
    Map<String, ValueType> types,
    @Nullable Part part,
    @Nullable Kind kind,
    Map<String, Symbol> symbols,
    @Nullable Context outer) {

  /** The same place with a new level of names, which shadow those outside. */
  Context nested() {
    return new Context(nodes, problems, unit, types, part, kind, new HashMap<>(), this);
  }

  /** Adds a name to this level, unless it is taken there, which is an error. */
  void declare(Symbol symbol) {
    Symbol first = symbols.putIfAbsent(symbol.name(), symbol);
    if (first != null) {
      problems.add(
          symbol.span(),
          "`"
              + symbol.name()
              + "` is already defined on line "
              + first.span().line()
              + "; a name has one value, so give this one another name");
    }
  }

  @Nullable Symbol find(String name) {
    Symbol symbol = symbols.get(name);
    return symbol != null || outer == null ? symbol : outer.find(name);
  }

  List<String> names() {
    List<String> names = outer == null ? new ArrayList<>() : outer.names();
    names.addAll(symbols.keySet());
    return names;
  }

  ValueType type(TypeName written) {
    return TypeNames.resolve(written, types, problems);
  }

  /** Types an expression. It never refuses: an error is reported, and gives an invalid term. */
  Term check(Expression expression) {
    Term term = attempt(expression.span(), () -> new Expressions(this).check(expression));
    nodes.observer.accept(expression, term.type());
    return term;
  }

  /** The same, as a given type; {@code subject} says what needs that type. */
  Term check(Expression expression, ValueType type, String subject) {
    return attempt(expression.span(), () -> Conversions.convert(check(expression), type, subject));
  }

  /** The range of a parameter or an input of this type. */
  @Nullable Bounds check(@Nullable Range range, ValueType type) {
    if (range == null || type instanceof ValueType.Invalid) {
      return null;
    }
    if (!(type instanceof Numeric numeric)
        || !numeric.isVector()
        || numeric.scalar() == Scalar.BOOL) {
      problems.add(range.span(), type.described() + " cannot have a range; remove it");
      return null;
    }
    ValueType end = ValueType.of(numeric.scalar().times(1));
    return new Bounds(
        range.contract(),
        check(range.low(), end, "the range's start"),
        check(range.high(), end, "the range's end"),
        range.span());
  }

  Term attempt(Span span, Supplier<Term> step) {
    return problems.attempt(step, Term.invalid(span));
  }

  /** Notes that the node in hand must see the constants among its inputs. */
  void needsConstants() {
    if (part != null) {
      part.needsConstants = true;
    }
  }
}
