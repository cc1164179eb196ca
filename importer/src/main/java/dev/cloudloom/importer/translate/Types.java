package dev.cloudloom.importer.translate;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.Suggestions;
import dev.cloudloom.importer.flow.Range;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.flow.Type.Scalar;
import dev.cloudloom.importer.syntax.Expr;
import dev.cloudloom.importer.syntax.Stmt;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads types, and converts between them as GLSL does unasked. */
record Types(Translation translation) {
  private static final int LONGEST_ARRAY = 4096;
  private static final int MOST_LEAVES = 1024;
  private static final Map<String, Type> BUILT_IN = builtIn();
  private static final Pattern MISSING =
      Pattern.compile("mat[234]x[234]|[iu]?sampler\\w+|double|d(vec|mat)\\d");

  private static Map<String, Type> builtIn() {
    Map<String, Type> types = new HashMap<>();
    for (int width = 1; width <= 4; width++) {
      for (Scalar scalar : Scalar.values()) {
        types.put(scalar.times(width).toString(), scalar.times(width));
      }
      if (width > 1) {
        types.put("mat" + width, new Type.Numeric(Scalar.FLOAT, width, true));
        types.put("mat" + width + "x" + width, new Type.Numeric(Scalar.FLOAT, width, true));
      }
    }
    types.put("sampler2D", new Type.Sampler(2));
    types.put("sampler3D", new Type.Sampler(3));
    types.put("void", Type.Struct.VOID);
    return types;
  }

  /** Whether a name is a type of GLSL, even one that a graph lacks. */
  boolean isType(String name) {
    return BUILT_IN.containsKey(name)
        || translation.body.scope.struct(name) != null
        || MISSING.matcher(name).matches();
  }

  Type resolve(Expr written) {
    return switch (written.expanded()) {
      case Expr.Name(String name, Span span) -> {
        Type type = BUILT_IN.getOrDefault(name, translation.body.scope.struct(name));
        if (type == null) {
          throw translation.error(
              span,
              isType(name)
                  ? "a graph has no `"
                      + name
                      + "`: its matrices are square, its numbers 32 bits, and its textures 2D or 3D colours"
                  : "`"
                      + name
                      + "` is not a type"
                      + Suggestions.didYouMean(name, BUILT_IN.keySet()));
        }
        yield type;
      }
      case Expr.Index(Expr base, Expr length, Span span) -> array(resolve(base), length, span);
      default ->
          throw translation.error(written.span(), "look for a missing `;` or operator after this");
    };
  }

  private Type array(Type element, @Nullable Expr length, Span span) {
    if (!element.leaves("").stream().allMatch(it -> it.type() instanceof Type.Numeric)) {
      throw translation.error(
          span, "a graph's arrays cannot hold textures or other arrays, even within a struct");
    } else if (length == null) {
      return new Type.Array(element, 0);
    }
    Range range = vector(translation.evaluate(length)).range();
    if (!range.isConstant() || range.low() < 1 || range.low() > LONGEST_ARRAY) {
      throw translation.error(span, "an array's length must be a constant from 1 to 4,096");
    }
    return new Type.Array(element, (int) range.low());
  }

  void declare(Stmt.Struct struct) {
    var type =
        new Type.Struct(
            struct.name(),
            struct.fields().stream()
                .map(it -> new Type.Field(it.name(), resolve(it.type())))
                .toList());
    if (type.leaves("").size() > MOST_LEAVES) {
      throw translation.error(struct.span(), "a struct can hold at most 1,024 values");
    }
    translation.body.scope.declare(type);
  }

  /** A declared variable's first value. One that has none is zero, as in WebGL. */
  Value start(Stmt.Declaration declaration) {
    Type type = resolve(declaration.type());
    translation.at(declaration.span());
    if (declaration.start() != null) {
      return translation.evaluate(declaration.start(), type);
    }
    return translation.zero(sized(type, declaration.span()));
  }

  /** A type that has no initialiser to give it a length. */
  Type sized(Type type, Span span) {
    if (type instanceof Type.Array array && array.length() == 0) {
      throw translation.error(span, "this array needs a length");
    }
    return type;
  }

  static boolean converts(Type from, Type to) {
    return from.equals(to)
        || (from instanceof Type.Array a
            && to instanceof Type.Array b
            && b.length() == 0
            && a.element().equals(b.element()))
        || (from instanceof Type.Numeric a
            && to instanceof Type.Numeric b
            && a.of(b.scalar()).equals(b)
            && a.scalar() != Scalar.BOOL
            && a.scalar().compareTo(b.scalar()) < 0);
  }

  Value convert(Value value, Type to) {
    if (!converts(value.type(), to)) {
      throw translation.terms.error(
          "this is of type " + value.type() + ", where " + to + " is needed");
    }
    return to instanceof Type.Numeric numeric && !numeric.matrix()
        ? Value.of(translation.terms.convert(value.term(), numeric.scalar()))
        : value;
  }

  /** The term of a scalar, a vector or a matrix. */
  Term numeric(Value value) {
    if (!(value.type() instanceof Type.Numeric)) {
      throw translation.terms.error("this needs a number, not a " + value.type());
    }
    return value.term();
  }

  /** The term of a scalar or a vector. */
  Term vector(Value value) {
    if (numeric(value).numeric().matrix()) {
      throw translation.terms.error("this needs a scalar or a vector, not a " + value.type());
    }
    return value.term();
  }

  /**
   * Scalars and vectors of one width, with components of one type that is at least {@code least}.
   */
  List<Term> alike(List<Value> values, Scalar least) {
    List<Term> terms = values.stream().map(this::vector).toList();
    Type.Numeric widest = widest(terms);
    Scalar scalar = Collections.max(List.of(widest.scalar(), least));
    for (Term term : terms) {
      int width = term.numeric().width();
      if ((width != 1 && width != widest.width()) || !converts(term.type(), scalar.times(width))) {
        throw translation.terms.error(
            "these types do not go together here: "
                + values.stream()
                    .map(it -> it.type().toString())
                    .collect(Collectors.joining(", ")));
      }
    }
    return terms.stream().map(term -> translation.terms.convert(term, scalar)).toList();
  }

  static Type.Numeric widest(List<Term> terms) {
    return Collections.max(terms.stream().map(term -> term.numeric().scalar()).toList())
        .times(terms.stream().mapToInt(term -> term.numeric().width()).max().orElseThrow());
  }
}
