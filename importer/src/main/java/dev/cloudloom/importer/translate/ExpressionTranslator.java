package dev.cloudloom.importer.translate;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.importer.flow.ComponentAccess;
import dev.cloudloom.importer.flow.GlslType;
import dev.cloudloom.importer.flow.GlslType.Numeric;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.TermBuilder;
import dev.cloudloom.importer.flow.TermPrinter;
import dev.cloudloom.importer.syntax.GlslExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Evaluates expressions, from left to right. */
record ExpressionTranslator(TranslationContext translation) {
  GlslValue evaluate(GlslExpression expression) {
    return switch (expression) {
      case GlslExpression.Name _, GlslExpression.Member _, GlslExpression.Index _ ->
          Lvalue.of(expression, translation).read();
      case GlslExpression.Literal literal -> GlslValue.of(number(literal));
      case GlslExpression.Macro macro ->
          isConstant(macro) ? constant(macro) : evaluate(macro.body());
      case GlslExpression.Unary(String operator, GlslExpression operand, Span span) -> {
        GlslValue value = evaluate(operand);
        translation.at(span);
        yield new OperatorTranslator(translation).prefix(operator, value);
      }
      case GlslExpression.Binary binary -> binary(binary);
      case GlslExpression.Assign assign -> assign(assign);
      case GlslExpression.Conditional it ->
          choose(
              translation.condition(it.condition()),
              () -> evaluate(it.then()),
              () -> evaluate(it.otherwise()));
      case GlslExpression.Call call -> call(call);
      case GlslExpression.Braces braces ->
          throw translation.error(braces.span(), "braces can only start an array or a struct");
    };
  }

  private Term number(GlslExpression.Literal literal) {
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
          ? translation.terms.literal(GlslType.Scalar.UINT.times(1), (double) value)
          : translation.terms.integer(bits);
    } catch (NumberFormatException e) {
      throw translation.terms.error("`" + literal.text() + "` is not a number of 32 bits");
    }
  }

  /** Whether an expression gives the same, and changes nothing, wherever it is evaluated. */
  boolean isConstant(GlslExpression expression) {
    boolean own =
        switch (expression) {
          case GlslExpression.Name name -> {
            Variable variable = translation.body.scope.variable(name.text());
            yield variable != null
                && variable.global
                && translation.isConstant(variable)
                && variable.caveat == null;
          }
          case GlslExpression.Call call ->
              call.callee() instanceof GlslExpression.Name name
                  ? !translation.functions.has(name.text())
                  : call.callee() instanceof GlslExpression.Index;
          case GlslExpression.Assign _ -> false;
          default -> true;
        };
    return own && expression.children().stream().allMatch(this::isConstant);
  }

  /** A macro that is a constant becomes one, and so keeps its name. */
  private GlslValue constant(GlslExpression.Macro macro) {
    String key = macro.span().source().name() + ":" + macro.span().start();
    GlslValue known = translation.macros.get(key);

    int start = translation.terms.here().serial();
    GlslValue value = translation.terms.atTop(() -> evaluate(macro.body()));
    // A macro inside it may have been redefined since it was last used.
    if (known != null && TermPrinter.isSame(known.leaves(), value.leaves())) {
      return known;
    }
    List<GlslType.Field> leaves = value.type().leaves(macro.name());
    for (int i = 0; i < leaves.size(); i++) {
      Term leaf = value.leaves().get(i);
      if (leaf.serial() > start && !leaf.isUnsupported()) {
        leaf.suggestName(leaves.get(i).name());
        leaf.share(macro.comments());
      }
    }
    translation.macros.put(key, value);
    return value;
  }

  private GlslValue binary(GlslExpression.Binary binary) {
    TermBuilder terms = translation.terms;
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
      return GlslValue.of(both ? terms.and(left, right[0]) : terms.or(left, right[0]));
    }
    GlslValue left = evaluate(binary.left());
    GlslValue right = evaluate(binary.right());
    if (binary.operator().equals(",")) {
      return right;
    }
    String name = WriteAnalysis.variable(binary.left());
    if (name != null && translation.writes.of(binary.right()).has(name)) {
      translation.noteHere(
          binary.span(),
          "`"
              + name
              + "` is read before the right side changes it, and some drivers read it after");
    }
    translation.at(binary.span());
    return new OperatorTranslator(translation).infix(binary.operator(), left, right);
  }

  private GlslValue assign(GlslExpression.Assign assign) {
    Lvalue target = Lvalue.of(assign.target(), translation);
    GlslValue right = evaluate(assign.value());
    GlslValue old = target.read();
    translation.at(assign.span());
    GlslValue result =
        assign.operator().isEmpty()
            ? right
            : new OperatorTranslator(translation).infix(assign.operator(), old, right);
    result = new TypeResolver(translation).convert(result, old.type());
    target.write(result);
    return assign.givesOld() ? old : result;
  }

  /** Either side may assign, and then does so only when it is chosen. */
  private GlslValue choose(
      Term condition, Supplier<GlslValue> then, Supplier<GlslValue> otherwise) {
    List<GlslValue> sides = new ArrayList<>();
    translation
        .flow()
        .branch(condition, () -> sides.add(then.get()), () -> sides.add(otherwise.get()));
    GlslType first = sides.getFirst().type();
    GlslType type =
        TypeResolver.converts(first, sides.getLast().type()) ? sides.getLast().type() : first;
    var types = new TypeResolver(translation);
    return translation
        .flow()
        .choose(
            condition, types.convert(sides.getFirst(), type), types.convert(sides.getLast(), type));
  }

  private GlslValue call(GlslExpression.Call call) {
    var types = new TypeResolver(translation);
    if (call.callee() instanceof GlslExpression.Member member && member.name().equals("length")) {
      GlslValue whole = evaluate(member.base());
      GlslType type =
          whole.type() instanceof GlslType.Array ? whole.type() : types.numeric(whole).type();
      return GlslValue.of(translation.terms.integer(ComponentAccess.length(type)));
    } else if (call.callee() instanceof GlslExpression.Name name && !types.isType(name.text())) {
      // Read as they come, since a later argument may assign to an earlier one.
      List<Lvalue> arguments =
          call.arguments().stream().map(it -> Lvalue.of(it, translation).held()).toList();
      translation.at(call.span());
      return translation.functions.call(name, arguments);
    }
    GlslType type = types.resolve(call.callee());
    List<GlslValue> arguments = call.arguments().stream().map(this::evaluate).toList();
    translation.at(call.span());
    return new ConstructorTranslator(translation)
        .construct(
            type,
            arguments,
            translation.isPredefined(call.span()) && translation.body.jumps == null);
  }
}
