package dev.cloudloom.importer.translate;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.importer.flow.Parts;
import dev.cloudloom.importer.flow.Spelling;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Terms;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.flow.Type.Numeric;
import dev.cloudloom.importer.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Evaluates expressions, from left to right. */
record Expressions(Translation translation) {
  Value evaluate(Expr expression) {
    return switch (expression) {
      case Expr.Name _, Expr.Member _, Expr.Index _ -> Place.of(expression, translation).read();
      case Expr.Literal literal -> Value.of(number(literal));
      case Expr.Macro macro -> isConstant(macro) ? constant(macro) : evaluate(macro.body());
      case Expr.Unary(String operator, Expr operand, Span span) -> {
        Value value = evaluate(operand);
        translation.at(span);
        yield new Operators(translation).prefix(operator, value);
      }
      case Expr.Binary binary -> binary(binary);
      case Expr.Assign assign -> assign(assign);
      case Expr.Conditional it ->
          choose(
              translation.condition(it.condition()),
              () -> evaluate(it.then()),
              () -> evaluate(it.otherwise()));
      case Expr.Call call -> call(call);
      case Expr.Braces braces ->
          throw translation.error(braces.span(), "braces can only start an array or a struct");
    };
  }

  private Term number(Expr.Literal literal) {
    translation.at(literal.span());
    String text = literal.text().toLowerCase(Locale.ROOT);
    if (text.equals("true") || text.equals("false")) {
      return translation.terms.truth(text.equals("true"));
    }
    boolean unsigned = text.endsWith("u");
    String digits = unsigned ? text.substring(0, text.length() - 1) : text;
    try {
      if (!digits.startsWith("0x") && !digits.chars().allMatch(Character::isDigit)) {
        return translation.terms.literal(
            Numeric.FLOAT, Math.min(Float.parseFloat(text), Float.MAX_VALUE));
      }
      // Godot reads a leading zero as nothing, and GLSL as octal.
      long value =
          translation.host.isGodot() && !digits.startsWith("0x")
              ? Long.parseLong(digits)
              : Long.decode(digits);
      int bits = Integer.parseUnsignedInt(Long.toString(value));
      return unsigned
          ? translation.terms.literal(Type.Scalar.UINT.times(1), (double) value)
          : translation.terms.integer(bits);
    } catch (NumberFormatException e) {
      throw translation.terms.error("`" + literal.text() + "` is not a number of 32 bits");
    }
  }

  /** Whether an expression gives the same, and changes nothing, wherever it is evaluated. */
  boolean isConstant(Expr expression) {
    boolean own =
        switch (expression) {
          case Expr.Name name -> {
            Variable variable = translation.body.scope.variable(name.text());
            yield variable != null
                && variable.global
                && translation.isConstant(variable)
                && variable.caveat == null;
          }
          case Expr.Call call ->
              call.callee() instanceof Expr.Name name
                  ? !translation.functions.has(name.text())
                  : call.callee() instanceof Expr.Index;
          case Expr.Assign _ -> false;
          default -> true;
        };
    return own && expression.children().stream().allMatch(this::isConstant);
  }

  /** A macro that is a constant becomes one, and so keeps its name. */
  private Value constant(Expr.Macro macro) {
    String key = macro.span().source().name() + ":" + macro.span().start();
    Value known = translation.macros.get(key);

    int start = translation.terms.here().serial();
    Value value = translation.terms.atTop(() -> evaluate(macro.body()));
    // A macro inside it may have been redefined since it was last used.
    if (known != null && Spelling.isSame(known.leaves(), value.leaves())) {
      return known;
    }
    List<Type.Field> leaves = value.type().leaves(macro.name());
    for (int i = 0; i < leaves.size(); i++) {
      Term leaf = value.leaves().get(i);
      if (leaf.serial() > start && !leaf.isForeign()) {
        leaf.suggestName(leaves.get(i).name());
        leaf.share(macro.comments());
      }
    }
    translation.macros.put(key, value);
    return value;
  }

  private Value binary(Expr.Binary binary) {
    Terms terms = translation.terms;
    if (binary.operator().equals("&&") || binary.operator().equals("||")) {
      boolean both = binary.operator().equals("&&");
      Term left = translation.condition(binary.left());
      Term[] right = {terms.truth(both)};
      translation
          .flow()
          .branch(
              both ? left : terms.not(left),
              () -> right[0] = translation.condition(binary.right()),
              () -> {});
      return Value.of(both ? terms.and(left, right[0]) : terms.or(left, right[0]));
    }
    Value left = evaluate(binary.left());
    Value right = evaluate(binary.right());
    if (binary.operator().equals(",")) {
      return right;
    }
    String name = Writes.variable(binary.left());
    if (name != null && translation.writes.of(binary.right()).has(name)) {
      translation.noteHere(
          binary.span(),
          "`"
              + name
              + "` is read before the right side changes it, and some drivers read it after");
    }
    translation.at(binary.span());
    return new Operators(translation).infix(binary.operator(), left, right);
  }

  private Value assign(Expr.Assign assign) {
    Place target = Place.of(assign.target(), translation);
    Value right = evaluate(assign.value());
    Value old = target.read();
    translation.at(assign.span());
    Value result =
        assign.operator().isEmpty()
            ? right
            : new Operators(translation).infix(assign.operator(), old, right);
    result = new Types(translation).convert(result, old.type());
    target.write(result);
    return assign.givesOld() ? old : result;
  }

  /** Either side may assign, and then does so only when it is chosen. */
  private Value choose(Term condition, Supplier<Value> then, Supplier<Value> otherwise) {
    List<Value> sides = new ArrayList<>();
    translation
        .flow()
        .branch(condition, () -> sides.add(then.get()), () -> sides.add(otherwise.get()));
    Type first = sides.getFirst().type();
    Type type = Types.converts(first, sides.getLast().type()) ? sides.getLast().type() : first;
    var types = new Types(translation);
    return translation
        .flow()
        .choose(
            condition, types.convert(sides.getFirst(), type), types.convert(sides.getLast(), type));
  }

  private Value call(Expr.Call call) {
    var types = new Types(translation);
    if (call.callee() instanceof Expr.Member member && member.name().equals("length")) {
      Value whole = evaluate(member.base());
      Type type = whole.type() instanceof Type.Array ? whole.type() : types.numeric(whole).type();
      return Value.of(translation.terms.integer(Parts.length(type)));
    } else if (call.callee() instanceof Expr.Name name && !types.isType(name.text())) {
      // Read as they come, since a later argument may assign to an earlier one.
      List<Place> arguments =
          call.arguments().stream().map(it -> Place.of(it, translation).held()).toList();
      translation.at(call.span());
      return translation.functions.call(name, arguments);
    }
    Type type = types.resolve(call.callee());
    List<Value> arguments = call.arguments().stream().map(this::evaluate).toList();
    translation.at(call.span());
    return new Constructors(translation)
        .construct(
            type,
            arguments,
            translation.isPredefined(call.span()) && translation.body.jumps == null);
  }
}
