package dev.cloudloom.importer.translate;

import dev.cloudloom.grammar.Suggestions;
import dev.cloudloom.importer.flow.ComponentAccess;
import dev.cloudloom.importer.flow.GlslType;
import dev.cloudloom.importer.flow.GlslType.Numeric;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.TermOperation;
import dev.cloudloom.importer.syntax.GlslExpression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What an expression refers to. Its indices are worked out once, however often it is used. */
record Lvalue(Supplier<GlslValue> reader, Consumer<GlslValue> writer) {
  private static final List<String> LETTERS = List.of("xyzw", "rgba", "stpq");

  GlslValue read() {
    return reader.get();
  }

  void write(GlslValue value) {
    writer.accept(value);
  }

  /** Any expression gives one, though not all can be assigned to. */
  static Lvalue of(GlslExpression expression, TranslationContext translation) {
    return switch (expression) {
      case GlslExpression.Name name -> variable(name, translation);
      case GlslExpression.Macro macro
          when !new ExpressionTranslator(translation).isConstant(macro) ->
          of(macro.body(), translation);
      case GlslExpression.Member member ->
          of(member.base(), translation).member(member, translation);
      case GlslExpression.Index index -> of(index.base(), translation).element(index, translation);
      default -> {
        GlslValue value = translation.evaluate(expression);
        yield new Lvalue(
            () -> value,
            _ -> {
              throw translation.error(expression.span(), "only a variable can be assigned to");
            });
      }
    };
  }

  private static Lvalue variable(GlslExpression.Name name, TranslationContext translation) {
    GlslScope scope = translation.body.scope;
    Variable declared = scope.variable(name.text());
    if (declared == null) {
      throw translation.error(
          name.span(),
          "`"
              + name.text()
              + "` is not declared, nor a built-in that a graph can have"
              + Suggestions.didYouMean(name.text(), scope.names()));
    }
    Variable variable = translation.visible(declared);
    return new Lvalue(
        () -> {
          if (variable.caveat != null) {
            translation.note(name.span(), variable.caveat);
          }
          declared.wasRead = true;
          translation.at(name.span());
          // Made again, so that a refusal points here.
          return variable.value.map(
              it ->
                  it.operation() instanceof TermOperation.Unsupported && variable.global
                      ? translation.terms.make(it.operation(), it.type())
                      : it);
        },
        value -> {
          if (variable.readOnly != null) {
            throw translation.error(name.span(), variable.readOnly);
          }
          translation.flow().set(variable, value);
        });
  }

  private Lvalue member(GlslExpression.Member member, TranslationContext translation) {
    GlslValue whole = read();
    translation.at(member.span());
    if (whole.type() instanceof GlslType.Struct struct) {
      return field(struct, member, translation);
    }
    int width = new TypeResolver(translation).vector(whole).numeric().width();
    for (String letters : LETTERS) {
      List<Integer> indices = member.name().chars().map(letters::indexOf).boxed().toList();
      if (indices.size() <= 4 && indices.stream().allMatch(i -> i >= 0 && i < width)) {
        ComponentAccess parts = translation.parts;
        return new Lvalue(
            () -> GlslValue.of(parts.swizzle(read().term(), indices)),
            value -> write(GlslValue.of(parts.withSwizzle(read().term(), indices, value.term()))));
      }
    }
    throw translation.error(member.span(), "a " + whole.type() + " has no `" + member.name() + "`");
  }

  private Lvalue field(
      GlslType.Struct struct, GlslExpression.Member member, TranslationContext translation) {
    int offset = 0;
    for (GlslType.Field field : struct.fields()) {
      int from = offset;
      int to = from + field.type().leaves("").size();
      if (field.name().equals(member.name())) {
        return new Lvalue(
            () -> new GlslValue(field.type(), read().leaves().subList(from, to)),
            value -> {
              List<Term> leaves = new ArrayList<>(read().leaves());
              Collections.copy(leaves.subList(from, to), value.leaves());
              write(new GlslValue(struct, leaves));
            });
      }
      offset = to;
    }
    throw translation.error(member.span(), "a " + struct + " has no `" + member.name() + "`");
  }

  private Lvalue element(GlslExpression.Index written, TranslationContext translation) {
    GlslType type = read().type();
    GlslExpression inside = written.index();
    if (inside == null
        || !(type instanceof GlslType.Array || (type instanceof Numeric it && it.width() > 1))) {
      throw translation.error(
          written.span(), "this needs an array, a vector or a matrix, and an index");
    }
    Term index =
        translation.terms.convert(
            new TypeResolver(translation).vector(translation.evaluate(inside)),
            GlslType.Scalar.INT);
    if (!index.type().equals(Numeric.INT)) {
      throw translation.error(inside.span(), "an index must be a single number");
    }
    ComponentAccess parts = translation.parts;
    GlslType element = ComponentAccess.elementType(type);
    return new Lvalue(
        () ->
            new GlslValue(
                element,
                parts.fromColumns(element, read().map(it -> parts.element(it, index)).leaves())),
        value ->
            write(
                read()
                    .zip(
                        new GlslValue(element, parts.toColumns(value.leaves())),
                        (whole, part) -> parts.withElement(whole, index, part))));
  }

  /** The same place, read no more than once before it is written. */
  Lvalue held() {
    GlslValue value = read();
    return new Lvalue(() -> value, writer);
  }
}
