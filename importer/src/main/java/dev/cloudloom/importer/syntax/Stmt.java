package dev.cloudloom.importer.syntax;

import dev.cloudloom.grammar.Span;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement of GLSL, or something at the top of a file. Types are written as expressions. */
public sealed interface Stmt {
  record Comment(List<String> lines) implements Stmt {}

  /** One of Godot's lines such as {@code render_mode unshaded}. */
  record Setting(String keyword, List<Expr.Name> words, Span span) implements Stmt {}

  record Struct(String name, List<Declaration> fields, Span span) implements Stmt {}

  /** A function with a body. */
  record Function(
      List<String> doc,
      Expr result,
      String name,
      List<Declaration> parameters,
      Block body,
      Span span)
      implements Stmt {}

  /** One variable, parameter or field. */
  record Declaration(
      List<String> doc,
      Set<String> qualifiers,
      Expr type,
      String name,
      List<Expr.Call> hints,
      @Nullable Expr start,
      Span span)
      implements Stmt {
    public boolean is(String qualifier) {
      return qualifiers.contains(qualifier);
    }

    /** Whether a parameter hands a value back. */
    public boolean isOutput() {
      return is("out") || is("inout");
    }
  }

  record Block(List<Stmt> statements) implements Stmt {}

  record Evaluate(Expr expression) implements Stmt {}

  record If(Expr condition, Block then, Block otherwise) implements Stmt {}

  /** Any loop. Only {@code do} is not tested first. */
  record For(
      List<Stmt> start,
      @Nullable Expr test,
      @Nullable Expr step,
      Block body,
      boolean testsFirst,
      Span span)
      implements Stmt {}

  record Switch(Expr subject, Block body, Span span) implements Stmt {}

  /** A {@code case}, or without a value the {@code default}. */
  record Label(@Nullable Expr value, Span span) implements Stmt {}

  /** A {@code return}, {@code break}, {@code continue} or {@code discard}. */
  record Jump(String keyword, @Nullable Expr value, Span span) implements Stmt {}
}
