package dev.cloudloom.importer.translate;

import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.importer.flow.Definition;
import dev.cloudloom.importer.flow.Form;
import dev.cloudloom.importer.flow.Parts;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Terms;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.flow.Type.Numeric;
import dev.cloudloom.importer.syntax.Expr;
import dev.cloudloom.importer.syntax.Shader;
import dev.cloudloom.importer.syntax.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the parts of the translator share. */
final class Translation {
  /** The flag that {@code discard} sets is named after the keyword, which no name can hide. */
  static final String DISCARD = "discard";

  private static final Pattern LINE = Pattern.compile("\\S.{0,94}(?= |$)|\\S+");

  final Shader shader;
  final Host host;
  final Terms terms;
  final Parts parts;
  final Writes writes;
  final Functions functions;

  /** What the host declares. */
  final Scope predefined = new Scope(null);

  final Scope globals = new Scope(predefined);

  /** The samplers whose texels Godot decodes from sRGB. */
  final Set<Term> encoded = new HashSet<>();

  /** The macros that became constants, by where they are defined. */
  final Map<String, Value> macros = new HashMap<>();

  Body body;

  private final Shader prelude;
  private final List<String> remarks = new ArrayList<>();
  private final Map<String, Diagnostic> notes = new LinkedHashMap<>();

  Translation(Shader shader, Host host, Shader prelude) {
    this.shader = shader;
    this.host = host;
    this.prelude = prelude;
    terms = new Terms(new Span(shader.source(), 0, 0));
    parts = new Parts(terms);
    List<Stmt.Function> all =
        Stream.of(prelude, shader).flatMap(it -> it.all(Stmt.Function.class)).toList();
    Map<String, List<Stmt.Function>> byName =
        all.stream().collect(Collectors.groupingBy(Stmt.Function::name));
    writes = new Writes(byName);
    body = new Body(terms, predefined, false);
    functions = new Functions(this, byName);
  }

  Flow flow() {
    return body.flow;
  }

  Value evaluate(Expr expression) {
    return new Expressions(this).evaluate(expression);
  }

  /** An expression as a type, to which GLSL converts it unasked. */
  Value evaluate(Expr expression, Type type) {
    Value value =
        expression instanceof Expr.Braces braces
            ? new Constructors(this).braces(type, braces)
            : evaluate(expression);
    at(expression.span());
    return new Types(this).convert(value, type);
  }

  Term condition(Expr expression) {
    return evaluate(expression, Numeric.BOOL).term();
  }

  /** A global as the current definition sees it. */
  Variable visible(Variable variable) {
    if (!variable.global || !body.isNode || isConstant(variable)) {
      return variable;
    }
    return body.captured
        .computeIfAbsent(
            variable,
            _ -> {
              Value inputs = terms.atTop(() -> given(variable.type(), variable.name));
              var standIn = new Variable(variable.name, 0, inputs);
              standIn.readOnly = variable.readOnly;
              standIn.caveat = variable.caveat;
              return new Body.Captured(standIn, inputs);
            })
        .variable();
  }

  /** Whether a global has one value, which any node can work out for itself. */
  boolean isConstant(Variable global) {
    return (global.readOnly != null || !writes.isWritten(global.name))
        && global.value.leaves().stream().allMatch(Term::isPortable);
  }

  /** Whether a term makes sense only where it is, so that it cannot be a node's input. */
  boolean staysPut(Term term) {
    return term.isForeign() || encoded.contains(term);
  }

  Value given(Type type, String name) {
    return Value.of(type, name, leaf -> terms.make(new Form.Given(leaf.name()), leaf.type()));
  }

  Value zero(Type type) {
    return Value.of(type, "", leaf -> terms.zero(leaf.type()));
  }

  Variable flag() {
    return flow().declare("", Value.of(terms.truth(false)));
  }

  /** Something that a graph cannot have, which is refused if the picture turns out to need it. */
  Term foreign(Type type, String name, String reason) {
    return terms.make(new Form.Foreign(name, reason), type);
  }

  boolean isPredefined(Span span) {
    return span.source().name().equals(prelude.source().name());
  }

  /**
   * Moves on to a place in the shader. What goes wrong in the host's code is blamed on the last.
   */
  void at(Span span) {
    if (!isPredefined(span)) {
      terms.at(span);
    }
  }

  InputException error(Span span, String message) {
    at(span);
    return terms.error(message);
  }

  void comment(List<String> lines) {
    body.comments.add(new Definition.Comment(terms.here(), lines));
  }

  /**
   * Tells the user something about the whole graph, once, at the first place that it applies to.
   */
  void note(Span span, String message) {
    if (!isPredefined(span) && notes.putIfAbsent(message, new Diagnostic(span, message)) == null) {
      remarks.addAll(remark(message));
    }
  }

  /** Tells the user something about the code that comes next, once however often that runs. */
  void noteHere(Span span, String message) {
    if (notes.putIfAbsent(span.source().name() + ":" + span.start(), new Diagnostic(span, message))
        == null) {
      comment(remark(message));
    }
  }

  private static List<String> remark(String message) {
    return LINE.matcher("Import note: " + message + ".")
        .results()
        .map(line -> line.group().strip())
        .toList();
  }

  List<Diagnostic> notes() {
    return List.copyOf(notes.values());
  }

  /** The notes about the whole graph, as the lines of a comment. */
  List<String> remarks() {
    return remarks;
  }
}
