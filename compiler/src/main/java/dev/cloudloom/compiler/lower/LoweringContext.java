package dev.cloudloom.compiler.lower;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.resolve.CompilationUnit;
import dev.cloudloom.grammar.Span;
import java.util.Collection;
import java.util.function.Supplier;

/** What all the bodies of one lowering share. */
final class LoweringContext {
  /** How deep expressions and the nodes that they call may nest, which bounds the Java stack. */
  private static final int DEEPEST = 600;

  final FoldingBuilder builder = new FoldingBuilder();
  final FieldCoordinates coordinates = new FieldCoordinates(builder);
  final CallLowering calls = new CallLowering(this);
  final ImageParameters images;
  final ImageLoader loader;
  final ValueCapture capture;

  /** Whether nodes are lowered with unknown inputs, only to find their errors. */
  private final boolean uncalled;

  /** Whose files are being checked: a user's, or the library's when that is checked itself. */
  final CompilationUnit.Origin user;

  /** The innermost place in a user's file, where any error inside the library is reported. */
  private Span site;

  private int depth;

  /** The innermost binding or input in a user's file; empty in an output. */
  private String binding = "";

  /** The names that implicit parameters must not take are {@code declared}. */
  LoweringContext(
      ImageLoader loader,
      Collection<String> declared,
      boolean uncalled,
      CompilationUnit.Origin user,
      Span start,
      ValueCapture capture) {
    this.capture = capture;
    this.user = user;
    this.loader = loader;
    this.images = new ImageParameters(declared);
    this.uncalled = uncalled;
    this.site = start;
  }

  Span site() {
    return site;
  }

  String binding() {
    return binding;
  }

  /** Lowers something that a user has given a name. */
  Lowered in(String name, Supplier<Lowered> step) {
    String outer = binding;
    binding = name;
    try {
      return step.get();
    } finally {
      binding = outer;
    }
  }

  /** Lowers something that is written at a place. */
  Lowered at(Span span, Supplier<Lowered> step) {
    builder.spend(1, span);
    if (depth == DEEPEST) {
      throw builder.pastLimit(
          span,
          "expressions and the nodes that they call are nested more than "
              + DEEPEST
              + " deep here; give some parts names of their own");
    }
    Span outer = site;
    site = span;
    builder.ir.at(span);
    depth++;
    try {
      return step.get();
    } finally {
      depth--;
      site = outer;
      builder.ir.at(outer);
    }
  }

  /** The error for a value that is not constant, unless a call of the node may yet make it so. */
  CompileException notConstant(Value value, Span span, String subject) {
    return awaitsCall(value) ? CompileException.silent() : notConstant(span, subject);
  }

  /** Whether a value reads an input of a node that is lowered without a call, for its errors. */
  boolean awaitsCall(Value value) {
    return uncalled && coordinates.readsOtherVariables(value);
  }

  static CompileException notConstant(Span span, String subject) {
    return new CompileException(
        span,
        subject + " must be a finite constant; it cannot read parameters, built-ins or loops");
  }
}
