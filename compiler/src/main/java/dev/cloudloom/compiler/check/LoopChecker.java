package dev.cloudloom.compiler.check;

import static java.util.Objects.requireNonNullElse;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.typed.DeferredBlock;
import dev.cloudloom.compiler.typed.Operation;
import dev.cloudloom.compiler.typed.Symbol;
import dev.cloudloom.compiler.typed.TypedBinding;
import dev.cloudloom.compiler.typed.TypedBlock;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.compiler.types.ValueType.Numeric;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.TypeName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Types a {@code repeat}. */
record LoopChecker(CheckingContext outer) {
  TypedExpression check(Expression.Repeat loop) {
    TypedExpression count = outer.check(loop.count(), Numeric.INT, "a loop's count");
    TypedExpression limit =
        loop.limit() == null ? null : outer.check(loop.limit(), Numeric.INT, "a loop's limit");
    DeferredBlock part = outer.part();
    if (part != null && !(count.operation() instanceof Operation.Constant)) {
      part.add(DeferredBlock.Trait.COMPUTED_LOOP_COUNT);
    }

    if (limit != null && !(limit.operation() instanceof Operation.Constant)) {
      outer.needsConstants();
    }

    CheckingContext context = outer.at(outer.scope().inside(loop));
    Symbol counter = new Symbol(loop.counter(), Numeric.INT, List.of());
    context.declare(counter);
    List<TypedBinding> carried = loop.carried().stream().map(this::carried).toList();
    carried.forEach(each -> context.declare(each.symbol()));
    BodyChecker body = new BodyChecker(context);
    body.addBindings(loop.members());
    List<TypedBinding> definitions = body.check();

    List<String> names = carried.stream().map(each -> each.symbol().name()).toList();
    List<TypedExpression> results =
        new ArrayList<>(carried.stream().map(each -> BodyChecker.read(each.symbol())).toList());
    Set<String> seen = new HashSet<>();
    TypedExpression until = null;
    for (Member member : loop.members()) {
      if (member instanceof Member.Next(Name name, Expression value, Span _)) {
        int slot = names.indexOf(name.text());
        TypedExpression next = context.check(value);
        if (slot < 0) {
          context
              .errors()
              .add(
                  name.span(),
                  "this loop does not carry `"
                      + name.text()
                      + "`"
                      + context.errors().suggestOrList(name.text(), names));
        } else if (!seen.add(name.text())) {
          context
              .errors()
              .add(name.span(), "`" + name.text() + "` already has a `next`; remove one");
        } else {
          results.set(
              slot, context.attempt(value.span(), () -> next(carried.get(slot).symbol(), next)));
        }
      } else if (member instanceof Member.Until(Expression condition, Span span)) {
        if (until != null) {
          context.errors().add(span, "a loop has one `until`; join the conditions with `||`");
        }
        until = context.check(condition, Numeric.BOOL, "`until`");
      }
    }
    results.add(requireNonNullElse(until, TypedExpression.constant(Type.BOOL, 0, loop.span())));
    List<ValueType> types = new ArrayList<>();
    for (int i = 0; i < carried.size(); i++) {
      types.add(results.get(i).type());
    }
    Operation operation =
        new Operation.Loop(counter, count, limit, carried, new TypedBlock(definitions, results));
    return new TypedExpression(operation, new ValueType.Outputs(names, types), loop.span());
  }

  private TypedBinding carried(Expression.Carried carried) {
    Name name = carried.name();
    TypeName written = carried.type();
    TypedExpression start =
        written == null
            ? outer.check(carried.start()).single()
            : outer.check(
                carried.start(), outer.type(written), "the start of `" + name.text() + "`");
    if (start.type() instanceof ValueType.Resource) {
      outer
          .errors()
          .add(
              name.span(),
              "a loop cannot carry " + start.type().described() + "; name it outside the loop");
      start = TypedExpression.invalid(start.span());
    }
    return new TypedBinding(new Symbol(name, start.type(), List.of()), start);
  }

  private static TypedExpression next(Symbol carried, TypedExpression next) {
    ValueType type = Conversions.valid(next).type();
    if (Conversions.cost(next, carried.type()) >= Conversions.IMPOSSIBLE
        && Conversions.cost(BodyChecker.read(carried), type) < Conversions.IMPOSSIBLE) {
      throw new CompileException(
          next.span(),
          "`"
              + carried.name()
              + "` starts as "
              + carried.type().described()
              + ", but this is "
              + type.described()
              + "; carry it as `"
              + carried.name()
              + ": "
              + type
              + "`");
    }
    return Conversions.convert(next, carried.type(), "the next `" + carried.name() + "`");
  }
}
