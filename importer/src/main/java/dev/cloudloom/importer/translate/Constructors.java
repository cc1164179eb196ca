package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.Form;
import dev.cloudloom.importer.flow.Parts;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Terms;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.flow.Type.Numeric;
import dev.cloudloom.importer.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** GLSL's constructors, which also shorten, resize and regroup what they are given. */
record Constructors(Translation translation) {
  /**
   * Constructs a value.
   *
   * @param loose whether reading a component may skip the constructor
   */
  Value construct(Type type, List<Value> arguments, boolean loose) {
    var types = new Types(translation);
    if (arguments.isEmpty()) {
      throw translation.terms.error("a constructor needs arguments");
    }
    return switch (type) {
      case Numeric numeric -> {
        List<Term> given = arguments.stream().map(types::numeric).toList();
        yield Value.of(
            given.size() == 1 && given.getFirst().type().equals(type)
                ? given.getFirst()
                : numeric.matrix() ? matrix(numeric, given) : vector(numeric, given, loose));
      }
      case Type.Array(Type element, int length) -> {
        count(type, length == 0 ? arguments.size() : length, arguments);
        List<List<Term>> elements =
            arguments.stream()
                .map(it -> translation.parts.toColumns(types.convert(it, element).leaves()))
                .toList();
        var sized = new Type.Array(element, elements.size());
        List<Term> arrays = new ArrayList<>();
        for (Type.Field leaf : sized.leaves("")) {
          int index = arrays.size();
          arrays.add(
              translation.terms.make(
                  new Form.Construct(loose),
                  leaf.type(),
                  elements.stream().map(it -> it.get(index)).toList()));
        }
        yield new Value(sized, arrays);
      }
      case Type.Struct(String _, List<Type.Field> fields) -> {
        count(type, fields.size(), arguments);
        yield new Value(
            type,
            IntStream.range(0, fields.size())
                .boxed()
                .flatMap(
                    i -> types.convert(arguments.get(i), fields.get(i).type()).leaves().stream())
                .toList());
      }
      case Type.Sampler _ -> throw translation.terms.error("a sampler cannot be constructed");
    };
  }

  Value braces(Type type, Expr.Braces braces) {
    List<Value> elements = new ArrayList<>();
    for (Expr element : braces.elements()) {
      elements.add(
          switch (type) {
            case Type.Array array -> translation.evaluate(element, array.element());
            case Type.Struct(String _, List<Type.Field> fields)
                when elements.size() < fields.size() ->
                translation.evaluate(element, fields.get(elements.size()).type());
            default -> translation.evaluate(element);
          });
    }
    translation.at(braces.span());
    return construct(type, elements, false);
  }

  private void count(Type type, int wanted, List<?> given) {
    if (given.size() != wanted) {
      throw translation.terms.miscounted(
          "a " + type + " is made of " + wanted + " values, not " + given.size());
    }
  }

  private Term vector(Numeric type, List<Term> given, boolean loose) {
    Terms terms = translation.terms;
    if (given.size() == 1 && given.getFirst().numeric().width() == 1) {
      return type.width() == 1
          ? terms.convert(given.getFirst(), type.scalar())
          : terms.make(new Form.Construct(false), type, given);
    }
    List<Term> parts = regroup(type, given, type.width(), 1).getFirst();
    return parts.size() == 1
        ? terms.convert(parts.getFirst(), type.scalar())
        : terms.make(new Form.Construct(loose), type, parts);
  }

  private Term matrix(Numeric type, List<Term> given) {
    Terms terms = translation.terms;
    Term first = given.getFirst();
    if (given.size() == 1 && first.numeric().matrix()) {
      return resized(type, first);
    } else if (given.size() == 1 && first.numeric().width() == 1) {
      return terms.make(new Form.Construct(false), type, first);
    }
    List<Term> parts =
        regroup(type, given, type.width(), type.width()).stream().flatMap(List::stream).toList();
    return terms.make(new Form.Construct(false), type, parts);
  }

  /** The top left of a larger matrix, or a smaller one within the identity. */
  private Term resized(Numeric type, Term matrix) {
    Terms terms = translation.terms;
    Parts parts = translation.parts;
    int size = matrix.numeric().width();
    List<Parts.Component> all = parts.components(matrix);
    List<Term> columns = new ArrayList<>();
    for (int column = 0; column < type.width(); column++) {
      List<Parts.Component> rows = new ArrayList<>();
      for (int row = 0; row < type.width(); row++) {
        rows.add(
            row < size && column < size
                ? all.get(column * size + row)
                : new Parts.Component(terms.literal(Numeric.FLOAT, row == column ? 1 : 0), 0));
      }
      columns.add(parts.join(rows));
    }
    return terms.make(new Form.Construct(true), type, columns);
  }

  /**
   * Cuts arguments so that they fill some groups of components exactly, and drops any rest of the
   * last.
   */
  private List<List<Term>> regroup(Type type, List<Term> given, int width, int groups) {
    List<List<Term>> filled = new ArrayList<>();
    List<Term> group = new ArrayList<>();
    int room = width;
    for (Term argument : given) {
      if (filled.size() == groups) {
        throw translation.terms.miscounted("this has more arguments than a " + type + " can hold");
      }
      List<Parts.Component> rest = translation.parts.components(argument);
      for (int from = 0; from < rest.size() && filled.size() < groups; ) {
        int taken = Math.min(room, rest.size() - from);
        group.add(
            taken == rest.size() && !argument.numeric().matrix()
                ? argument
                : translation.parts.join(rest.subList(from, from + taken)));
        from += taken;
        room -= taken;
        if (room == 0) {
          filled.add(group);
          group = new ArrayList<>();
          room = width;
        }
      }
    }
    if (filled.size() < groups) {
      throw translation.terms.error(
          "a " + type + " needs " + width * groups + " components, and this has fewer");
    }
    return filled;
  }
}
