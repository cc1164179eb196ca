package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.typed.Operation;
import dev.cloudloom.compiler.typed.Symbol;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.types.TypeNames;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.compiler.types.ValueType.Numeric;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Types one expression. Each case checks all its operands before it looks at any, so that an error
 * in one hides none in another.
 */
record ExpressionChecker(CheckingContext context) {
  TypedExpression check(Expression expression) {
    Span span = expression.span();
    return switch (expression) {
      case Expression.BoolLiteral literal ->
          TypedExpression.constant(Type.BOOL, literal.value() ? 1 : 0, span);
      case Expression.IntLiteral literal -> {
        boolean unsigned = literal.unsigned() || literal.value() > Integer.MAX_VALUE;
        yield TypedExpression.constant(
            unsigned ? Type.UINT : Type.INT, (double) literal.value(), span);
      }
      case Expression.FloatLiteral literal ->
          TypedExpression.constant(Type.FLOAT, literal.value(), span);
      case Expression.ColorLiteral literal ->
          new TypedExpression(new Operation.Color(literal.argb()), Numeric.COLOR, span);
      case Expression.StringLiteral _ ->
          throw new CompileException(
              span, "text only names a file, as in `texture(\"clouds.png\")`");
      case Expression.ArrayLiteral array -> array(array);
      case Expression.Reference reference -> read(reference.name());
      case Expression.Call call -> new CallChecker(context).check(call);
      case Expression.Select select -> select(select);
      case Expression.Index index -> element(index);
      case Expression.Unary unary -> new OperatorChecker(context).check(unary);
      case Expression.Binary binary -> new OperatorChecker(context).check(binary);
      case Expression.Conditional choice -> choice(choice);
      case Expression.Repeat loop -> new LoopChecker(context).check(loop);
      case Expression.Invalid _ -> TypedExpression.invalid(span);
    };
  }

  private TypedExpression read(Name name) {
    Symbol symbol = context.find(name.text());
    if (symbol != null) {
      Operation operation =
          symbol.isField() ? new Operation.Sample(symbol, Map.of()) : new Operation.Read(symbol);
      return new TypedExpression(operation, symbol.type(), name.span());
    }
    TypedExpression builtin = BuiltinNames.read(name).orElseThrow(() -> unknown(name));
    Kind kind = context.kind();
    if (kind != null) {
      Optional<String> fault =
          switch (builtin.operation()) {
            case Operation.Input(Builtin input) -> BuiltinAvailability.fault(kind, input);
            case Operation.Sprite _ -> BuiltinAvailability.spriteFault(kind);
            case Operation.Observer _ -> BuiltinAvailability.observerFault(kind);
            default -> Optional.empty();
          };
      if (fault.isPresent()) {
        throw new CompileException(name.span(), fault.get());
      }
    }
    return builtin;
  }

  private CompileException unknown(Name name) {
    String word = name.text();
    if (!context.nodes().named(context.unit(), word).isEmpty()) {
      return new CompileException(
          name.span(), "`" + word + "` is a node; call it, as in `" + word + "(...)`");
    }
    Supplier<List<String>> known =
        () ->
            Stream.concat(context.scope().words().stream(), BuiltinNames.names().stream()).toList();
    return new CompileException(
        name.span(), "no value `" + word + "`" + context.errors().suggest(word, known));
  }

  private TypedExpression array(Expression.ArrayLiteral array) {
    List<TypedExpression> checked = array.elements().stream().map(context::check).toList();
    List<TypedExpression> elements = checked.stream().map(Conversions::valid).toList();
    if (elements.isEmpty()) {
      throw new CompileException(array.span(), "an array needs at least one element");
    }
    ValueType type =
        Conversions.common(elements)
            .orElseThrow(
                () -> {
                  List<String> types =
                      elements.stream().map(term -> term.type().described()).distinct().toList();
                  return new CompileException(
                      array.span(),
                      "an array's elements need one type, but here are "
                          + ErrorCollector.listed(types, "and"));
                });
    return new TypedExpression(
        new Operation.Construct(
            elements.stream().map(term -> Conversions.cast(term, type)).toList()),
        TypeNames.array(type, elements.size(), array.span()),
        array.span());
  }

  private TypedExpression select(Expression.Select select) {
    TypedExpression target = context.check(select.target());
    String word = select.name().text();
    Span span = select.name().span();
    String letters =
        word.matches("[xyzw]{1,4}") ? "xyzw" : word.matches("[rgba]{1,4}") ? "rgba" : "";
    if (target.type() instanceof ValueType.Outputs(List<String> names, List<ValueType> types)) {
      int slot = names.indexOf(word);
      if (slot >= 0) {
        return new TypedExpression(
            new Operation.Output(target, slot), types.get(slot), select.span());
      } else if (letters.isEmpty()) {
        throw new CompileException(
            span, "no output `" + word + "`" + context.errors().suggestOrList(word, names));
      }
    }
    TypedExpression vector = Conversions.valid(target);
    if (!(vector.type() instanceof Numeric type) || !type.isVector()) {
      throw new CompileException(span, vector.type().described() + " has no `" + word + "`");
    } else if (letters.isEmpty()) {
      throw new CompileException(
          span,
          type.described()
              + " has no `"
              + word
              + "`; pick up to four components from `xyzw` or from `rgba`");
    }
    List<Integer> components = word.chars().mapToObj(letters::indexOf).toList();
    int last = Collections.max(components);
    if (last >= type.type().length()) {
      throw new CompileException(
          span,
          type.described()
              + " has no component `"
              + letters.charAt(last)
              + "`; it has only `"
              + letters.substring(0, type.type().length())
              + "`");
    }
    Numeric result =
        new Numeric(type.scalar().times(components.size()), type.color() && components.size() == 4);
    return new TypedExpression(new Operation.Swizzle(vector, components), result, select.span());
  }

  private TypedExpression element(Expression.Index element) {
    TypedExpression target = context.check(element.target());
    TypedExpression index = Conversions.valid(context.check(element.index()));
    if (!index.type().equals(ValueType.of(Type.UINT))) {
      index = Conversions.convert(index, Numeric.INT, "an index");
    }
    TypedExpression whole = Conversions.valid(target);
    if (!(whole.type() instanceof Numeric type)) {
      throw new CompileException(
          whole.span(), whole.type().described() + " has no elements to index");
    }
    return new TypedExpression(new Operation.Element(whole, index), type.element(), element.span());
  }

  private TypedExpression choice(Expression.Conditional choice) {
    TypedExpression test = context.check(choice.condition());
    List<TypedExpression> checked =
        List.of(context.check(choice.whenTrue()), context.check(choice.whenFalse()));
    TypedExpression condition = Conversions.valid(test);
    int width =
        condition.type() instanceof Numeric numeric && numeric.isVector()
            ? numeric.type().length()
            : 1;
    condition =
        Conversions.convert(condition, ValueType.of(Scalar.BOOL.times(width)), "a condition");
    List<TypedExpression> sides = checked;
    ValueType type = checked.getFirst().type();
    if (width > 1
        || !(type instanceof ValueType.Outputs)
        || !type.equals(checked.getLast().type())) {
      sides = checked.stream().map(Conversions::valid).toList();
      String both =
          sides.getFirst().type().described() + " and " + sides.getLast().type().described();
      type =
          Conversions.common(sides)
              .orElseThrow(
                  () ->
                      new CompileException(
                          choice.span(), "both sides of `?:` need one type, but they are " + both));
    }
    if (width > 1) {
      if (!(type instanceof Numeric each) || !each.isVector()) {
        throw new CompileException(
            condition.span(),
            "only a bool can choose " + type.described() + "; use `any` or `all`");
      }
      type = each.type().length() == width ? each : ValueType.of(each.scalar().times(width));
      String subject = "what " + condition.type().described() + " chooses";
      sides =
          List.of(
              Conversions.convert(sides.getFirst(), type, subject),
              Conversions.convert(sides.getLast(), type, subject));
    }
    if (!(type instanceof Numeric)) {
      context.needsConstants();
    }
    Operation operation =
        new Operation.Choice(
            condition,
            Conversions.cast(sides.getFirst(), type),
            Conversions.cast(sides.getLast(), type));
    return new TypedExpression(operation, type, choice.span());
  }
}
