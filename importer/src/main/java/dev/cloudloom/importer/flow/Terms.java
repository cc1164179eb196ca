package dev.cloudloom.importer.flow;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.grammar.CommonMistakes;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.importer.flow.Type.Numeric;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes terms. It tidies the logic and the shuffling of components that translation itself adds,
 * and leaves the arithmetic that someone wrote exactly as it is.
 */
public final class Terms {
  private static final int MOST = 4_000_000;
  private static final Map<String, String> OPPOSITES =
      Map.of("<", ">=", ">=", "<", ">", "<=", "<=", ">", "==", "!=", "!=", "==");

  private final Map<String, Term> idioms = new HashMap<>();
  private @Nullable Loop loop;
  private Span span;
  private int serial;

  public Terms(Span start) {
    span = start;
  }

  /** Sets the place that the next terms and errors are about. */
  public void at(Span place) {
    span = place;
  }

  public InputException error(String message) {
    return new InputException(span, message);
  }

  /** An error in a call's arguments, which a decimal comma on the rest of its line may explain. */
  public InputException miscounted(String message) {
    return error(
        message
            + CommonMistakes.decimalComma(new Span(span.source(), span.start(), span.lineEnd())));
  }

  public Term.Position here() {
    if (++serial > MOST) {
      throw error("the shader needs more than 4,000,000 operations");
    }
    return new Term.Position(serial, loop, span);
  }

  /** Makes terms inside a new loop. */
  public Loop looping(Consumer<Loop> body) {
    Loop inner = new Loop(loop);
    loop = inner;
    body.accept(inner);
    loop = inner.outer();
    return inner;
  }

  /** Makes terms outside every loop. */
  public <T> T atTop(Supplier<T> work) {
    return inside(null, work);
  }

  /** Makes terms inside a given loop. */
  public <T> T inside(@Nullable Loop where, Supplier<T> work) {
    Loop outer = loop;
    Span place = span;
    loop = where;
    T result = work.get();
    loop = outer;
    span = place;
    return result;
  }

  /** Declares that an expression over foreign terms means something that a graph does have. */
  public void idiom(Term pattern, Term meaning) {
    idioms.put(Spelling.key(pattern), meaning);
  }

  public Term make(Form form, Type type, List<Term> operands) {
    var term = new Term(form, type, operands, here(), Range.of(form, type, operands));
    return term.isForeign() ? idioms.getOrDefault(Spelling.key(term), term) : term;
  }

  public Term make(Form form, Type type, Term... operands) {
    return make(form, type, List.of(operands));
  }

  /** A term without operands that is known to lie in a range. */
  public Term ranged(Form form, Type type, Range range) {
    return new Term(form, type, List.of(), here(), range);
  }

  public Term literal(Numeric type, double value) {
    Term scalar = make(new Form.Literal(value), type.scalar().times(1));
    return type.width() == 1 ? scalar : make(new Form.Construct(true), type, scalar);
  }

  public Term integer(int value) {
    return literal(Numeric.INT, value);
  }

  public Term truth(boolean value) {
    return literal(Numeric.BOOL, value ? 1 : 0);
  }

  public Term zero(Type type) {
    return switch (type) {
      case Numeric numeric -> literal(numeric, 0);
      case Type.Array(Type element, int length) ->
          make(
              new Form.Construct(true),
              type,
              Stream.generate(() -> zero(element)).limit(length).toList());
      case Type.Sampler _, Type.Struct _ ->
          throw error("a sampler must be a uniform or a parameter");
    };
  }

  public Term call(String node, Type type, Term... arguments) {
    return make(new Form.Call(node), type, arguments);
  }

  /** An operator whose result has the type of its wider operand. */
  public Term infix(String operator, Term left, Term right) {
    Numeric type =
        left.numeric().width() >= right.numeric().width() ? left.numeric() : right.numeric();
    return make(
        new Form.Infix(operator),
        OPPOSITES.containsKey(operator) ? type.of(Type.Scalar.BOOL) : type,
        left,
        right);
  }

  /** Converts the components of a scalar or a vector. */
  public Term convert(Term term, Type.Scalar to) {
    Numeric type = term.numeric().of(to);
    if (type.equals(term.type())) {
      return term;
    } else if (term.form() instanceof Form.Literal(double value)
        && term.name() == null
        && (to == Type.Scalar.FLOAT
            || (to == Type.Scalar.UINT && value >= 0 && value == Math.rint(value)))) {
      return literal(type, to == Type.Scalar.FLOAT ? (float) value : value);
    }
    return make(new Form.Construct(false), type, term);
  }

  public Term not(Term term) {
    if (isPlain(term, 0) || isPlain(term, 1)) {
      return truth(term.is(0));
    } else if (term.name() == null && term.form() instanceof Form.Prefix) {
      return term.operand(0);
    } else if (term.name() == null
        && term.form() instanceof Form.Infix(String operator)
        && OPPOSITES.containsKey(operator)
        // `!(a < b)` and `a >= b` differ for a NaN, and a loop should still end on one.
        && (term.operand(0).numeric().scalar() != Type.Scalar.FLOAT || operator.matches("[=!]="))) {
      return infix(requireNonNull(OPPOSITES.get(operator)), term.operand(0), term.operand(1));
    }
    return make(new Form.Prefix("!"), term.type(), term);
  }

  public Term and(Term a, Term b) {
    return isPlain(a, 1) || isPlain(b, 0)
        ? b
        : isPlain(b, 1) || isPlain(a, 0) || a == b ? a : infix("&&", a, b);
  }

  public Term or(Term a, Term b) {
    return isPlain(a, 0) || isPlain(b, 1)
        ? b
        : isPlain(b, 0) || isPlain(a, 1) || a == b ? a : infix("||", a, b);
  }

  public Term choose(Term condition, Term then, Term otherwise) {
    if (then == otherwise || isPlain(condition, 1) || otherwise.form() instanceof Form.Unset) {
      return then;
    } else if (isPlain(condition, 0) || then.form() instanceof Form.Unset) {
      return otherwise;
    } else if (then.form() instanceof Form.Literal(double value)
        && otherwise.is(value)
        && then.doc() == null
        && otherwise.doc() == null) {
      return then;
    } else if (then.type() instanceof Type.Sampler) {
      throw error("a graph cannot choose between textures; sample both, and choose a result");
    } else if (then.type().equals(Numeric.BOOL)) {
      if (then.form() instanceof Form.Literal && then.doc() == null) {
        return then.is(1) ? or(condition, plain(otherwise)) : and(not(condition), plain(otherwise));
      } else if (otherwise.form() instanceof Form.Literal && otherwise.doc() == null) {
        return otherwise.is(1) ? or(not(condition), then) : and(condition, then);
      }
    }
    if (otherwise.form() instanceof Form.Choice
        && otherwise.name() == null
        && otherwise.operand(1) == then
        && condition.type().equals(otherwise.operand(0).type())) {
      return choose(or(condition, otherwise.operand(0)), then, otherwise.operand(2));
    }
    return make(new Form.Choice(), then.type(), condition, then, otherwise);
  }

  private Term plain(Term term) {
    return term.form() instanceof Form.Literal && term.doc() == null ? truth(term.is(1)) : term;
  }

  /** Whether it is a literal with no name. A named one is a switch that someone may flip. */
  public static boolean isPlain(Term term, double value) {
    return term.is(value) && term.name() == null;
  }
}
