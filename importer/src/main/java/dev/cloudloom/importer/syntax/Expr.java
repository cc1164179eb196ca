package dev.cloudloom.importer.syntax;

import dev.cloudloom.grammar.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression of GLSL. */
public sealed interface Expr {
  Span span();

  record Name(String text, Span span) implements Expr {}

  /** A number, a truth value, or one of the strings that Godot's {@code hint_enum} takes. */
  record Literal(String text, Span span) implements Expr {}

  /** The whole body of a macro without arguments, where that is an expression. */
  record Macro(String name, List<String> comments, Expr body, Span span) implements Expr {}

  record Unary(String operator, Expr operand, Span span) implements Expr {}

  /** Includes the comma. */
  record Binary(String operator, Expr left, Expr right, Span span) implements Expr {}

  /**
   * An assignment, or an increment.
   *
   * @param operator such as {@code +} for {@code +=}, and empty for {@code =}
   * @param givesOld whether its value is the target's earlier one, as for {@code i++}
   */
  record Assign(String operator, Expr target, Expr value, boolean givesOld, Span span)
      implements Expr {}

  record Conditional(Expr condition, Expr then, Expr otherwise, Span span) implements Expr {}

  /** The callee is a name, an array type, or an array's {@code length}. */
  record Call(Expr callee, List<Expr> arguments, Span span) implements Expr {}

  /** A swizzle or a struct's field. */
  record Member(Expr base, String name, Span span) implements Expr {}

  /** An element, or an array type, which alone may lack the index. */
  record Index(Expr base, @Nullable Expr index, Span span) implements Expr {}

  /** An initialiser in braces. */
  record Braces(List<Expr> elements, Span span) implements Expr {}

  /** The expressions directly inside this one. */
  default List<Expr> children() {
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
  default Expr expanded() {
    return this instanceof Macro macro ? macro.body().expanded() : this;
  }
}
