package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.check.ValueType.Numeric;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the names of types mean. */
final class TypeNames {
  static final int LONGEST_ARRAY = 4096;
  static final Map<String, ValueType> NAMED = named();

  private TypeNames() {}

  private static Map<String, ValueType> named() {
    List<ValueType> types = new ArrayList<>(List.of(ValueType.Resource.values()));
    types.add(Numeric.COLOR);
    for (int width = 1; width <= 4; width++) {
      for (Scalar scalar : Scalar.values()) {
        types.add(ValueType.of(scalar.times(width)));
      }
      if (width > 1) {
        types.add(ValueType.of(new Type.Matrix(width)));
      }
    }
    Map<String, ValueType> named = new HashMap<>();
    types.forEach(type -> named.put(type.toString(), type));
    return named;
  }

  static Set<String> names() {
    return NAMED.keySet();
  }

  /** The scalar that a word such as {@code float} names. */
  static Optional<Scalar> scalar(String word) {
    return NAMED.get(word) instanceof Numeric numeric && numeric.type().isScalar()
        ? Optional.of(numeric.scalar())
        : Optional.empty();
  }

  /** The type that is written; invalid, once that has been reported, if there is none. */
  static ValueType resolve(TypeName written, Map<String, ValueType> variables, Problems problems) {
    return problems.attempt(
        () -> {
          ValueType type = resolve(written.name(), written.widthOf(), variables, problems);
          Expression.IntLiteral length = written.length();
          return length == null ? type : array(type, length.value(), written.span());
        },
        ValueType.Invalid.INVALID);
  }

  /** The type {@code name}, or {@code name<widthOf>}. */
  static ValueType resolve(
      Name name, @Nullable Name widthOf, Map<String, ValueType> variables, Problems problems) {
    if (widthOf != null) {
      Scalar scalar =
          scalar(name.text())
              .orElseThrow(
                  () ->
                      new Refusal(
                          name.span(),
                          "only `float`, `int`, `uint` and `bool` can take the width of a type variable"));
      ValueType model = variables.get(widthOf.text());
      if (model == null) {
        throw new Refusal(
            widthOf.span(),
            "no type variable `"
                + widthOf.text()
                + "`"
                + problems.suggestOrList(widthOf.text(), new TreeSet<>(variables.keySet())));
      }
      return model instanceof Numeric numeric
          ? ValueType.of(scalar.times(numeric.type().length()))
          : model;
    }
    ValueType type = variables.getOrDefault(name.text(), NAMED.get(name.text()));
    if (type == null) {
      Supplier<List<String>> known =
          () -> Stream.concat(variables.keySet().stream(), names().stream()).toList();
      throw new Refusal(
          name.span(), "no type `" + name.text() + "`" + problems.suggest(name.text(), known));
    }
    return type;
  }

  static Numeric array(ValueType element, long length, Span span) {
    if (element instanceof ValueType.Invalid) {
      throw Refusal.silent();
    }
    if (!(element instanceof Numeric numeric) || !numeric.isVector()) {
      throw new Refusal(span, "an array holds scalars or vectors, not " + element.described());
    }
    if (length < 1 || length > LONGEST_ARRAY) {
      throw new Refusal(span, "an array has 1 to " + LONGEST_ARRAY + " elements, not " + length);
    }
    return numeric.arrayOf((int) length);
  }
}
