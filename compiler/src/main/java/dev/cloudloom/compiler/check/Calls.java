package dev.cloudloom.compiler.check;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.grammar.Slips;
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
record Calls(Context context) {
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

  Term check(Expression.Call call) {
    try {
      return resolve(call);
    } catch (Refusal refusal) {
      throw refusal.suffixed(decimalComma(call));
    }
  }

  /** Advice for a call that has been refused, if a comma may have cut one of its numbers in two. */
  private static String decimalComma(Expression.Call call) {
    return call.arguments().stream()
        .map(argument -> argument.value().span())
        .map(span -> Slips.decimalComma(new Span(span.source(), span.start(), span.start())))
        .filter(advice -> !advice.isEmpty())
        .findFirst()
        .orElse("");
  }

  private Term resolve(Expression.Call call) {
    Name callee = call.callee();
    return switch (context.scope().callee(call)) {
      case FIELD -> sample(requireNonNull(context.find(callee.text())), call);
      case RESOURCE -> new Resources(context).check(call);
      case TYPE -> construct(call);
      case NODE -> node(call);
      case UNKNOWN -> {
        // Text is likely meant for a misspelt `texture`.
        call.operands().stream()
            .filter(value -> !(value instanceof Expression.StringLiteral))
            .forEach(context::check);
        throw unknown(callee, context.find(callee.text()));
      }
    };
  }

  private Term construct(Expression.Call call) {
    Arguments arguments = Arguments.check(call.arguments(), context);
    ValueType type =
        TypeNames.resolve(call.callee(), call.widthOf(), context.types(), context.problems());
    return Constructors.construct(type, arguments.positional(call.callee().text()), call.span());
  }

  private Term node(Expression.Call call) {
    String word = call.callee().text();
    Arguments arguments = Arguments.check(call.arguments(), context);
    if (word.equals("sample")
        && (call.arguments().size() > 2
            || call.arguments().stream()
                .map(Expression.Argument::name)
                .anyMatch(name -> name != null && name.text().equals("level")))) {
      // A level that turns out to be 0 needs no mipmaps.
      context.needsConstants();
    }
    return new Overloads(context).call(context.scope().overloads(call), arguments, call.span());
  }

  private Term sample(Symbol field, Expression.Call call) {
    List<String> words = field.field().stream().map(Coordinate::word).toList();
    Map<String, Term> given =
        Arguments.check(call.arguments(), context).place(field.name(), words, context.problems());
    Map<Coordinate, Term> at = new EnumMap<>(Coordinate.class);
    for (Coordinate coordinate : field.field()) {
      Term value = given.get(coordinate.word());
      if (value != null) {
        at.put(
            coordinate,
            Conversions.convert(
                value,
                ValueType.of(coordinate.type()),
                "`" + coordinate.word() + "` of `" + field.name() + "`"));
      }
    }
    return new Term(new Form.Sample(field, at), field.type(), call.span());
  }

  private Refusal unknown(Name callee, @Nullable Symbol value) {
    String word = callee.text();
    if (context.unit().lacksImport) {
      return Refusal.silent();
    } else if (value != null) {
      return new Refusal(
          callee.span(),
          "`"
              + word
              + "` is a value, not a node; only an input declared `field(...)` can be sampled");
    }
    if (FOREIGN.containsKey(word)) {
      return new Refusal(
          callee.span(), "no node `" + word + "`; here it is called `" + FOREIGN.get(word) + "`");
    }
    for (Unit other : context.unit().imports) {
      if (!other.named(word).isEmpty()) {
        return new Refusal(
            callee.span(),
            "`"
                + word
                + "` is private to "
                + other.fileName()
                + "; take the `_` off its name to share it");
      }
      for (Unit further : other.imports) {
        if (!further.named(word).isEmpty() && !word.startsWith("_")) {
          return new Refusal(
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
    return new Refusal(
        callee.span(), "no node `" + word + "`" + context.problems().suggest(word, known));
  }
}
