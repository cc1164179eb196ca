package dev.cloudloom.importer.flow;

import dev.cloudloom.grammar.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value of a graph. Terms are compared by identity, and numbered after their operands. */
public final class Term {
  private final Form form;
  private final Type type;
  private final List<Term> operands;
  private final Position position;
  private final Range range;
  private final boolean foreign;
  private final boolean portable;
  private final boolean varying;
  private @Nullable String name;
  private @Nullable List<String> doc;

  /**
   * A point in the translation.
   *
   * @param loop the innermost one, or null at the top of a definition
   */
  public record Position(int serial, @Nullable Loop loop, Span span) {}

  Term(Form form, Type type, List<Term> operands, Position position, Range range) {
    this.form = form;
    this.type = type;
    this.operands = operands;
    this.position = position;
    this.range = range;
    boolean anyForeign = form instanceof Form.Foreign;
    boolean allPortable =
        !(form instanceof Form.Given
            || form instanceof Form.Uniform
            || form instanceof Form.Repeat);
    boolean anyVarying =
        form instanceof Form.Uniform || (form instanceof Form.Builtin && !range.isConstant());
    for (Term operand : operands) {
      anyVarying |= operand.varying;
      anyForeign |= operand.foreign;
      allPortable &= operand.portable;
    }
    foreign = anyForeign;
    portable = allPortable;
    varying = anyVarying;
  }

  public Form form() {
    return form;
  }

  public Type type() {
    return type;
  }

  /** Its type, where that is known to be a scalar, a vector or a matrix. */
  public Type.Numeric numeric() {
    return (Type.Numeric) type;
  }

  public List<Term> operands() {
    return operands;
  }

  public Term operand(int index) {
    return operands.get(index);
  }

  public Position position() {
    return position;
  }

  public int serial() {
    return position.serial();
  }

  public Range range() {
    return range;
  }

  /** Whether it is made from something that a graph cannot have. */
  public boolean isForeign() {
    return foreign;
  }

  /** Whether it can be written in any definition: it reads only constants and built-ins. */
  public boolean isPortable() {
    return portable;
  }

  /** Whether it reads a uniform or a built-in, and so is no constant wherever it is inlined. */
  public boolean variesAtRunTime() {
    return varying;
  }

  /** What the shader called it. */
  public @Nullable String name() {
    return name;
  }

  /** Names it, unless it has a name or is only a way to refer to something that has. */
  public void suggestName(String suggestion) {
    switch (form) {
      case Form.Builtin _, Form.Given _, Form.Uniform _, Form.Unset _, Form.Foreign _ -> {}
      case Form.Output(int index) -> {
        if (index == 0 && operand(0).form() instanceof Form.Use) {
          operand(0).suggestName(suggestion);
        }
      }
      default -> name = name == null ? suggestion : name;
    }
  }

  /** Makes a named term a constant of the whole file, which is written once. */
  public void share(List<String> comments) {
    if (name != null && doc == null) {
      doc = comments;
    }
  }

  /** The comments of a shared constant; null for any other term. */
  public @Nullable List<String> doc() {
    return doc;
  }

  /** Whether it is this literal. */
  public boolean is(double value) {
    return form instanceof Form.Literal(double own) && own == value;
  }
}
