package dev.cloudloom.compiler.check;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.resolve.CompilationUnit;
import dev.cloudloom.compiler.resolve.NameScope;
import dev.cloudloom.compiler.typed.Operation;
import dev.cloudloom.compiler.typed.Symbol;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.types.Coordinate;
import dev.cloudloom.compiler.types.TypeNames;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.CommonMistakes;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides what a call calls: a field input, a user's node, a constructor or a library node. */
record CallChecker(CheckingContext context) {
  /** What shader languages call some of the core's nodes, where spelling alone gives no hint. */
  private static final Map<String, String> FOREIGN =
      Map.of(
          "lerp",
          "mix",
          "rsqrt",
          "inverse_sqrt",
          "dFdx",
          "ddx",
          "dFdy",
          "ddy",
          "texelFetch",
          "texel",
          "textureLod",
          "sample",
          "floatBitsToUint",
          "float_bits",
          "uintBitsToFloat",
          "bits_float");

  TypedExpression check(Expression.Call call) {
    try {
      return resolve(call);
    } catch (CompileException error) {
      throw error.suffixed(decimalComma(call));
    }
  }

  /** Advice for a call that has been refused, if a comma may have cut one of its numbers in two. */
  private static String decimalComma(Expression.Call call) {
    return call.arguments().stream()
        .map(argument -> argument.value().span())
        .map(
            span ->
                CommonMistakes.decimalComma(new Span(span.source(), span.start(), span.start())))
        .filter(advice -> !advice.isEmpty())
        .findFirst()
        .orElse("");
  }

  private TypedExpression resolve(Expression.Call call) {
    Name callee = call.callee();
    return switch (context.scope().callee(call)) {
      case FIELD -> sample(requireNonNull(context.find(callee.text())), call);
      case RESOURCE -> new ResourceChecker(context).check(call);
      case TYPE -> construct(call);
      case NODE -> node(call);
      case UNKNOWN -> {
        // A quoted argument probably belongs to a misspelt `texture`.
        call.operands().stream()
            .filter(value -> !(value instanceof Expression.StringLiteral))
            .forEach(context::check);
        throw unknown(callee, context.find(callee.text()));
      }
    };
  }

  private TypedExpression construct(Expression.Call call) {
    CallArguments arguments = CallArguments.check(call.arguments(), context);
    ValueType type =
        TypeNames.resolve(call.callee(), call.widthOf(), context.types(), context.errors());
    return ConstructorChecker.construct(
        type, arguments.positional(call.callee().text()), call.span());
  }

  private TypedExpression node(Expression.Call call) {
    String word = call.callee().text();
    CallArguments arguments = CallArguments.check(call.arguments(), context);
    if (word.equals("sample")
        && (call.arguments().size() > 2
            || call.arguments().stream()
                .map(Expression.Argument::name)
                .anyMatch(name -> name != null && name.text().equals("level")))) {
      // A level that turns out to be 0 needs no mipmaps.
      context.needsConstants();
    }
    return new OverloadResolver(context)
        .call(context.scope().overloads(call), arguments, call.span());
  }

  private TypedExpression sample(Symbol field, Expression.Call call) {
    List<String> words = field.field().stream().map(Coordinate::word).toList();
    Map<String, TypedExpression> given =
        CallArguments.check(call.arguments(), context).place(field.name(), words, context.errors());
    Map<Coordinate, TypedExpression> at = new EnumMap<>(Coordinate.class);
    for (Coordinate coordinate : field.field()) {
      TypedExpression value = given.get(coordinate.word());
      if (value != null) {
        at.put(
            coordinate,
            Conversions.convert(
                value,
                ValueType.of(coordinate.type()),
                "`" + coordinate.word() + "` of `" + field.name() + "`"));
      }
    }
    return new TypedExpression(new Operation.Sample(field, at), field.type(), call.span());
  }

  private CompileException unknown(Name callee, @Nullable Symbol value) {
    String word = callee.text();
    if (context.unit().lacksImport()) {
      return CompileException.silent();
    } else if (value != null) {
      return new CompileException(
          callee.span(),
          "`"
              + word
              + "` is a value, not a node; only an input declared `field(...)` can be sampled");
    }
    if (FOREIGN.containsKey(word)) {
      return new CompileException(
          callee.span(), "no node `" + word + "`; here it is called `" + FOREIGN.get(word) + "`");
    }
    for (CompilationUnit other : context.unit().imports()) {
      if (!other.named(word).isEmpty()) {
        return new CompileException(
            callee.span(),
            "`"
                + word
                + "` is private to "
                + other.fileName()
                + "; take the `_` off its name to share it");
      }
      for (CompilationUnit further : other.imports()) {
        if (!further.named(word).isEmpty() && !word.startsWith("_")) {
          return new CompileException(
              callee.span(),
              "no node `"
                  + word
                  + "`; "
                  + other.fileName()
                  + " imports it, but a file sees only its own imports, so import "
                  + further.fileName()
                  + " here too");
        }
      }
    }
    Supplier<Set<String>> known =
        () -> {
          Set<String> names = context.nodes().visibleFrom(context.unit());
          names.addAll(TypeNames.names());
          names.addAll(NameScope.RESOURCES);
          return names;
        };
    return new CompileException(
        callee.span(), "no node `" + word + "`" + context.errors().suggest(word, known));
  }
}
