package dev.cloudloom.importer.translate;

import dev.cloudloom.grammar.Suggestions;
import dev.cloudloom.importer.flow.Form;
import dev.cloudloom.importer.flow.Parts;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.flow.Type.Numeric;
import dev.cloudloom.importer.syntax.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What an expression refers to. Its indices are worked out once, however often it is used. */
record Place(Supplier<Value> reader, Consumer<Value> writer) {
  private static final List<String> LETTERS = List.of("xyzw", "rgba", "stpq");

  Value read() {
    return reader.get();
  }

  void write(Value value) {
    writer.accept(value);
  }

  /** Any expression is a place, though not all can be written. */
  static Place of(Expr expression, Translation translation) {
    return switch (expression) {
      case Expr.Name name -> variable(name, translation);
      case Expr.Macro macro when !new Expressions(translation).isConstant(macro) ->
          of(macro.body(), translation);
      case Expr.Member member -> of(member.base(), translation).member(member, translation);
      case Expr.Index index -> of(index.base(), translation).element(index, translation);
      default -> {
        Value value = translation.evaluate(expression);
        yield new Place(
            () -> value,
            _ -> {
              throw translation.error(expression.span(), "only a variable can be assigned to");
            });
      }
    };
  }

  private static Place variable(Expr.Name name, Translation translation) {
    Scope scope = translation.body.scope;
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
    return new Place(
        () -> {
          if (variable.caveat != null) {
            translation.note(name.span(), variable.caveat);
          }
          declared.wasRead = true;
          translation.at(name.span());
          // Made again, so that a refusal points here.
          return variable.value.map(
              it ->
                  it.form() instanceof Form.Foreign && variable.global
                      ? translation.terms.make(it.form(), it.type())
                      : it);
        },
        value -> {
          if (variable.readOnly != null) {
            throw translation.error(name.span(), variable.readOnly);
          }
          translation.flow().set(variable, value);
        });
  }

  private Place member(Expr.Member member, Translation translation) {
    Value whole = read();
    translation.at(member.span());
    if (whole.type() instanceof Type.Struct struct) {
      return field(struct, member, translation);
    }
    int width = new Types(translation).vector(whole).numeric().width();
    for (String letters : LETTERS) {
      List<Integer> indices = member.name().chars().map(letters::indexOf).boxed().toList();
      if (indices.size() <= 4 && indices.stream().allMatch(i -> i >= 0 && i < width)) {
        Parts parts = translation.parts;
        return new Place(
            () -> Value.of(parts.swizzle(read().term(), indices)),
            value -> write(Value.of(parts.withSwizzle(read().term(), indices, value.term()))));
      }
    }
    throw translation.error(member.span(), "a " + whole.type() + " has no `" + member.name() + "`");
  }

  private Place field(Type.Struct struct, Expr.Member member, Translation translation) {
    int offset = 0;
    for (Type.Field field : struct.fields()) {
      int from = offset;
      int to = from + field.type().leaves("").size();
      if (field.name().equals(member.name())) {
        return new Place(
            () -> new Value(field.type(), read().leaves().subList(from, to)),
            value -> {
              List<Term> leaves = new ArrayList<>(read().leaves());
              Collections.copy(leaves.subList(from, to), value.leaves());
              write(new Value(struct, leaves));
            });
      }
      offset = to;
    }
    throw translation.error(member.span(), "a " + struct + " has no `" + member.name() + "`");
  }

  private Place element(Expr.Index written, Translation translation) {
    Type type = read().type();
    Expr inside = written.index();
    if (inside == null
        || !(type instanceof Type.Array || (type instanceof Numeric it && it.width() > 1))) {
      throw translation.error(
          written.span(), "this needs an array, a vector or a matrix, and an index");
    }
    Term index =
        translation.terms.convert(
            new Types(translation).vector(translation.evaluate(inside)), Type.Scalar.INT);
    if (!index.type().equals(Numeric.INT)) {
      throw translation.error(inside.span(), "an index must be a single number");
    }
    Parts parts = translation.parts;
    Type element = Parts.elementType(type);
    return new Place(
        () ->
            new Value(
                element,
                parts.fromColumns(element, read().map(it -> parts.element(it, index)).leaves())),
        value ->
            write(
                read()
                    .zip(
                        new Value(element, parts.toColumns(value.leaves())),
                        (whole, part) -> parts.withElement(whole, index, part))));
  }

  /** The same place, read no more than once before it is written. */
  Place held() {
    Value value = read();
    return new Place(() -> value, writer);
  }
}
