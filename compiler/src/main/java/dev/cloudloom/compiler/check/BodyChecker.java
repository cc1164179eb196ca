package dev.cloudloom.compiler.check;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.resolve.TopologicalSort;
import dev.cloudloom.compiler.typed.Operation;
import dev.cloudloom.compiler.typed.Symbol;
import dev.cloudloom.compiler.typed.TypedBinding;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.grammar.syntax.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Checks the named values of one graph, node or loop, each after those that it reads. */
final class BodyChecker {
  private final CheckingContext context;
  private final Map<Symbol, Entry> entries = new LinkedHashMap<>();

  private record Entry(List<Expression> reads, Supplier<TypedBinding> check) {}

  BodyChecker(CheckingContext context) {
    this.context = context;
  }

  static TypedExpression read(Symbol symbol) {
    return new TypedExpression(new Operation.Read(symbol), symbol.type(), symbol.span());
  }

  /**
   * Adds a value, to be checked after those that it reads.
   *
   * @param reads the expressions that {@code check} will check
   */
  void add(Symbol symbol, List<Expression> reads, Supplier<TypedBinding> check) {
    context.declare(symbol);
    addUnreadable(symbol, reads, check);
  }

  /** The same for a value whose name means nothing in the body. */
  void addUnreadable(Symbol symbol, List<Expression> reads, Supplier<TypedBinding> check) {
    entries.put(symbol, new Entry(reads, check));
  }

  void addBindings(List<Member> members) {
    members.forEach(this::addIfBinding);
  }

  void addIfBinding(Member member) {
    if (member instanceof Member.Binding(Name name, Expression value, Span _)) {
      Symbol symbol = new Symbol(name);
      add(symbol, List.of(value), () -> new TypedBinding(symbol, context.check(value)));
    }
  }

  /** Adds the outputs, which unlike bindings may share a name with another value. */
  Map<String, Symbol> addOutputs(
      List<Member> members, BiFunction<Name, Expression, TypedExpression> check) {
    Map<String, Symbol> outputs = new HashMap<>();
    for (Member member : members) {
      if (member instanceof Member.Output(String _, Name name, Expression value, Span _)) {
        Symbol symbol = new Symbol(name);
        if (outputs.putIfAbsent(name.text(), symbol) != null) {
          context
              .errors()
              .add(name.span(), "output `" + name.text() + "` is set twice; remove one");
        }
        context.symbols().put(name, symbol);
        entries.put(
            symbol,
            new Entry(
                List.of(value),
                () -> new TypedBinding(symbol, check.apply(name, value), null, true)));
      }
    }
    return outputs;
  }

  List<TypedBinding> check() {
    List<TypedBinding> definitions = new ArrayList<>();
    for (Symbol symbol : TopologicalSort.of(entries.keySet(), this::uses, this::cycle)) {
      TypedBinding definition = requireNonNull(entries.get(symbol)).check().get();
      if (symbol.type() instanceof ValueType.Invalid) {
        symbol.setType(definition.value().type());
      }
      definitions.add(definition);
    }
    return definitions;
  }

  private List<TopologicalSort.Edge<Symbol>> uses(Symbol symbol) {
    List<TopologicalSort.Edge<Symbol>> uses = new ArrayList<>();
    for (Expression expression : requireNonNull(entries.get(symbol)).reads()) {
      context
          .scope()
          .walk(
              expression,
              (part, scope) -> {
                if (part instanceof Expression.Reference(Name name)) {
                  Symbol used = context.symbols().get(scope.declarationOf(name.text()));
                  if (used != null && entries.containsKey(used)) {
                    uses.add(new TopologicalSort.Edge<>(used, name.span()));
                  }
                }
              });
    }
    return uses;
  }

  private void cycle(TopologicalSort.Cycle<Symbol> cycle) {
    String name = cycle.members().getLast().name();
    String advice =
        cycle.members().size() == 1
            ? "a name has one value, so give the new value a new name"
            : "remove one of these uses";
    context
        .errors()
        .add(
            cycle.span(),
            "`" + name + "` depends on itself: " + cycle.shown(Symbol::name) + "; " + advice);
  }
}
