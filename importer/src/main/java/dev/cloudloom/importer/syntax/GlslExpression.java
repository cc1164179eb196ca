package dev.cloudloom.importer.syntax;

import dev.cloudloom.grammar.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression of GLSL. */
public sealed interface GlslExpression {
  Span span();

  record Name(String text, Span span) implements GlslExpression {}

  /** A number, a truth value, or one of the strings that Godot's {@code hint_enum} takes. */
  record Literal(String text, Span span) implements GlslExpression {}

  /** The whole body of a macro without arguments, where that is an expression. */
  record Macro(String name, List<String> comments, GlslExpression body, Span span)
      implements GlslExpression {}

  record Unary(String operator, GlslExpression operand, Span span) implements GlslExpression {}

  /** Includes the comma. */
  record Binary(String operator, GlslExpression left, GlslExpression right, Span span)
      implements GlslExpression {}

  /**
   * An assignment, or an increment.
   *
   * @param operator such as {@code +} for {@code +=}, and empty for {@code =}
   * @param givesOld whether its value is the target's earlier one, as for {@code i++}
   */
  record Assign(
      String operator, GlslExpression target, GlslExpression value, boolean givesOld, Span span)
      implements GlslExpression {}

  record Conditional(
      GlslExpression condition, GlslExpression then, GlslExpression otherwise, Span span)
      implements GlslExpression {}

  /** The callee is a name, an array type, or an array's {@code length}. */
  record Call(GlslExpression callee, List<GlslExpression> arguments, Span span)
      implements GlslExpression {}

  /** A swizzle or a struct's field. */
  record Member(GlslExpression base, String name, Span span) implements GlslExpression {}

  /** An element, or an array type, which alone may lack the index. */
  record Index(GlslExpression base, @Nullable GlslExpression index, Span span)
      implements GlslExpression {}

  /** An initialiser in braces. */
  record Braces(List<GlslExpression> elements, Span span) implements GlslExpression {}

  /** The expressions directly inside this one. */
  default List<GlslExpression> children() {
    return switch (this) {
      case Name _, Literal _ -> List.of();
      case Macro it -> List.of(it.body());
      case Unary it -> List.of(it.operand());
      case Binary it -> List.of(it.left(), it.right());
      case Assign it -> List.of(it.target(), it.value());
      case Conditional it -> List.of(it.condition(), it.then(), it.otherwise());
      case Call it -> it.arguments();
      case Member it -> List.of(it.base());
      case Index it -> it.index() == null ? List.of(it.base()) : List.of(it.base(), it.index());
      case Braces it -> it.elements();
    };
  }

  /** What a macro stands for, and any other expression itself. */
  default GlslExpression expanded() {
    return this instanceof Macro macro ? macro.body().expanded() : this;
  }
}
