package dev.cloudloom.compiler.types;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.types.ValueType.Numeric;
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
public final class TypeNames {
  private static final int LONGEST_ARRAY = 4096;
  private static final Map<String, ValueType> NAMED = byName();

  private TypeNames() {}

  private static Map<String, ValueType> byName() {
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

  public static Set<String> names() {
    return NAMED.keySet();
  }

  /** The type that a word names. */
  public static @Nullable ValueType named(String word) {
    return NAMED.get(word);
  }

  /** The scalar that a word such as {@code float} names. */
  public static Optional<Scalar> scalar(String word) {
    return NAMED.get(word) instanceof Numeric numeric && numeric.type().isScalar()
        ? Optional.of(numeric.scalar())
        : Optional.empty();
  }

  /** The type that is written; invalid, once that has been reported, if there is none. */
  public static ValueType resolve(
      TypeName written, Map<String, ValueType> variables, ErrorCollector problems) {
    return problems.attempt(
        () -> {
          ValueType type = resolve(written.name(), written.widthOf(), variables, problems);
          Expression.IntLiteral length = written.length();
          return length == null ? type : array(type, length.value(), written.span());
        },
        ValueType.Invalid.INVALID);
  }

  /** The type {@code name}, or {@code name<widthOf>}. */
  public static ValueType resolve(
      Name name,
      @Nullable Name widthOf,
      Map<String, ValueType> variables,
      ErrorCollector problems) {
    if (widthOf != null) {
      Scalar scalar =
          scalar(name.text())
              .orElseThrow(
                  () ->
                      new CompileException(
                          name.span(),
                          "only `float`, `int`, `uint` and `bool` can take the width of a type variable"));
      ValueType model = variables.get(widthOf.text());
      if (model == null) {
        throw new CompileException(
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
      throw new CompileException(
          name.span(), "no type `" + name.text() + "`" + problems.suggest(name.text(), known));
    }
    return type;
  }

  public static Numeric array(ValueType element, long length, Span span) {
    if (element instanceof ValueType.Invalid) {
      throw CompileException.silent();
    }
    if (!(element instanceof Numeric numeric) || !numeric.isVector()) {
      throw new CompileException(
          span, "an array holds scalars or vectors, not " + element.described());
    }
    if (length < 1 || length > LONGEST_ARRAY) {
      throw new CompileException(
          span, "an array has 1 to " + LONGEST_ARRAY + " elements, not " + length);
    }
    return numeric.arrayOf((int) length);
  }
}
