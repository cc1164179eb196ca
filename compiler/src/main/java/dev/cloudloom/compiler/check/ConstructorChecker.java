package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.typed.Operation;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.compiler.types.ValueType.Numeric;
import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.List;

/** Types the constructors of scalars, vectors, colours and matrices. */
final class ConstructorChecker {
  private ConstructorChecker() {}

  static TypedExpression construct(ValueType target, List<TypedExpression> parts, Span span) {
    if (target instanceof ValueType.Invalid) {
      throw CompileException.silent();
    }
    if (!(target instanceof Numeric type)) {
      throw new CompileException(
          span, "make " + target.described() + " with `texture(\"file.png\")`");
    }
    if (parts.size() == 1 && parts.getFirst().type().equals(type)) {
      return parts.getFirst();
    }
    int components = 0;
    for (TypedExpression part : parts) {
      if (!(part.type() instanceof Numeric numeric) || !numeric.isVector()) {
        throw new CompileException(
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
      return new TypedExpression(new Operation.Convert(parts.getFirst()), type, span);
    } else if (components != width) {
      String advice =
          components > width && parts.size() == 1
              ? "; pick components, as in `." + "xyzw".substring(0, width) + "`"
              : "";
      throw new CompileException(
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

  private static TypedExpression vector(Numeric type, List<TypedExpression> parts, Span span) {
    List<TypedExpression> converted = new ArrayList<>();
    for (TypedExpression part : parts) {
      int width = ((Numeric) part.type()).type().length();
      converted.add(Conversions.cast(part, ValueType.of(type.scalar().times(width))));
    }
    return new TypedExpression(new Operation.Construct(converted), type, span);
  }

  private static TypedExpression matrix(
      Numeric type, List<TypedExpression> parts, int components, Span span) {
    int size = type.type().length();
    if (components == 1) {
      return new TypedExpression(
          new Operation.Diagonal(Conversions.cast(parts.getFirst(), Numeric.FLOAT)), type, span);
    }
    List<TypedExpression> columns = new ArrayList<>();
    List<TypedExpression> column = new ArrayList<>();
    int filled = 0;
    for (TypedExpression part : parts) {
      column.add(part);
      filled += ((Numeric) part.type()).type().length();
      if (filled == size) {
        columns.add(vector(type.element(), column, span));
        column.clear();
        filled = 0;
      }
    }
    if (columns.size() != size || filled != 0) {
      throw new CompileException(
          span,
          type.described()
              + " takes "
              + size
              + " columns, "
              + size * size
              + " numbers, or one number for its diagonal");
    }
    return new TypedExpression(new Operation.Construct(columns), type, span);
  }
}
