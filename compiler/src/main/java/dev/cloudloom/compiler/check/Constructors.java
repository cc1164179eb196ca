package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.check.ValueType.Numeric;
import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.List;

/** Types the constructors of scalars, vectors, colours and matrices. */
final class Constructors {
  private Constructors() {}

  static Term construct(ValueType target, List<Term> parts, Span span) {
    if (target instanceof ValueType.Invalid) {
      throw Refusal.silent();
    }
    if (!(target instanceof Numeric type)) {
      throw new Refusal(span, "make " + target.described() + " with `texture(\"file.png\")`");
    }
    if (parts.size() == 1 && parts.getFirst().type().equals(type)) {
      return parts.getFirst();
    }
    int components = 0;
    for (Term part : parts) {
      if (!(part.type() instanceof Numeric numeric) || !numeric.isVector()) {
        throw new Refusal(
            part.span(),
            type.described() + " is made of scalars and vectors, not " + part.type().described());
      }
      components += numeric.type().length();
    }
    if (!type.isVector()) {
      return matrix(type, parts, components, span);
    }
    int width = type.type().length();
    if (parts.size() == 1
        && (components == 1
            || components == width
            || (width == 3 && parts.getFirst().type().equals(Numeric.COLOR)))) {
      return new Term(new Form.Convert(parts.getFirst()), type, span);
    } else if (components != width) {
      String advice =
          components > width && parts.size() == 1
              ? "; pick components, as in `." + "xyzw".substring(0, width) + "`"
              : "";
      throw new Refusal(
          span,
          type.described()
              + " has "
              + width
              + (width == 1 ? " component" : " components")
              + ", but this gives it "
              + components
              + advice);
    }
    return vector(type, parts, span);
  }

  private static Term vector(Numeric type, List<Term> parts, Span span) {
    List<Term> converted = new ArrayList<>();
    for (Term part : parts) {
      int width = ((Numeric) part.type()).type().length();
      converted.add(Conversions.cast(part, ValueType.of(type.scalar().times(width))));
    }
    return new Term(new Form.Construct(converted), type, span);
  }

  private static Term matrix(Numeric type, List<Term> parts, int components, Span span) {
    int size = type.type().length();
    if (components == 1) {
      return new Term(
          new Form.Diagonal(Conversions.cast(parts.getFirst(), Numeric.FLOAT)), type, span);
    }
    List<Term> columns = new ArrayList<>();
    List<Term> column = new ArrayList<>();
    int filled = 0;
    for (Term part : parts) {
      column.add(part);
      filled += ((Numeric) part.type()).type().length();
      if (filled == size) {
        columns.add(vector(type.element(), column, span));
        column.clear();
        filled = 0;
      }
    }
    if (columns.size() != size || filled != 0) {
      throw new Refusal(
          span,
          type.described()
              + " takes "
              + size
              + " columns, "
              + size * size
              + " numbers, or one number for its diagonal");
    }
    return new Term(new Form.Construct(columns), type, span);
  }
}
