package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.ComponentAccess;
import dev.cloudloom.importer.flow.GlslType;
import dev.cloudloom.importer.flow.GlslType.Numeric;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.TermBuilder;
import dev.cloudloom.importer.flow.TermOperation;
import dev.cloudloom.importer.syntax.GlslExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** GLSL's constructors, which also shorten, resize and regroup what they are given. */
record ConstructorTranslator(TranslationContext translation) {
  /**
   * Constructs a value.
   *
   * @param loose whether reading a component may skip the constructor
   */
  GlslValue construct(GlslType type, List<GlslValue> arguments, boolean loose) {
    var types = new TypeResolver(translation);
    if (arguments.isEmpty()) {
      throw translation.terms.error("a constructor needs arguments");
    }
    return switch (type) {
      case Numeric numeric -> {
        List<Term> given = arguments.stream().map(types::numeric).toList();
        yield GlslValue.of(
            given.size() == 1 && given.getFirst().type().equals(type)
                ? given.getFirst()
                : numeric.matrix() ? matrix(numeric, given) : vector(numeric, given, loose));
      }
      case GlslType.Array(GlslType element, int length) -> {
        count(type, length == 0 ? arguments.size() : length, arguments);
        List<List<Term>> elements =
            arguments.stream()
                .map(it -> translation.parts.toColumns(types.convert(it, element).leaves()))
                .toList();
        var sized = new GlslType.Array(element, elements.size());
        List<Term> arrays = new ArrayList<>();
        for (GlslType.Field leaf : sized.leaves("")) {
          int index = arrays.size();
          arrays.add(
              translation.terms.make(
                  new TermOperation.Construct(loose),
                  leaf.type(),
                  elements.stream().map(it -> it.get(index)).toList()));
        }
        yield new GlslValue(sized, arrays);
      }
      case GlslType.Struct(String _, List<GlslType.Field> fields) -> {
        count(type, fields.size(), arguments);
        yield new GlslValue(
            type,
            IntStream.range(0, fields.size())
                .boxed()
                .flatMap(
                    i -> types.convert(arguments.get(i), fields.get(i).type()).leaves().stream())
                .toList());
      }
      case GlslType.Sampler _ -> throw translation.terms.error("a sampler cannot be constructed");
    };
  }

  GlslValue braces(GlslType type, GlslExpression.Braces braces) {
    List<GlslValue> elements = new ArrayList<>();
    for (GlslExpression element : braces.elements()) {
      elements.add(
          switch (type) {
            case GlslType.Array array -> translation.evaluate(element, array.element());
            case GlslType.Struct(String _, List<GlslType.Field> fields)
                when elements.size() < fields.size() ->
                translation.evaluate(element, fields.get(elements.size()).type());
            default -> translation.evaluate(element);
          });
    }
    translation.at(braces.span());
    return construct(type, elements, false);
  }

  private void count(GlslType type, int wanted, List<?> given) {
    if (given.size() != wanted) {
      throw translation.terms.miscounted(
          "a " + type + " is made of " + wanted + " values, not " + given.size());
    }
  }

  private Term vector(Numeric type, List<Term> given, boolean loose) {
    TermBuilder terms = translation.terms;
    if (given.size() == 1 && given.getFirst().numeric().width() == 1) {
      return type.width() == 1
          ? terms.convert(given.getFirst(), type.scalar())
          : terms.make(new TermOperation.Construct(false), type, given);
    }
    List<Term> parts = regroup(type, given, type.width(), 1).getFirst();
    return parts.size() == 1
        ? terms.convert(parts.getFirst(), type.scalar())
        : terms.make(new TermOperation.Construct(loose), type, parts);
  }

  private Term matrix(Numeric type, List<Term> given) {
    TermBuilder terms = translation.terms;
    Term first = given.getFirst();
    if (given.size() == 1 && first.numeric().matrix()) {
      return resized(type, first);
    } else if (given.size() == 1 && first.numeric().width() == 1) {
      return terms.make(new TermOperation.Construct(false), type, first);
    }
    List<Term> parts =
        regroup(type, given, type.width(), type.width()).stream().flatMap(List::stream).toList();
    return terms.make(new TermOperation.Construct(false), type, parts);
  }

  /** The top left of a larger matrix, or a smaller one within the identity. */
  private Term resized(Numeric type, Term matrix) {
    TermBuilder terms = translation.terms;
    ComponentAccess parts = translation.parts;
    int size = matrix.numeric().width();
    List<ComponentAccess.Component> all = parts.components(matrix);
    List<Term> columns = new ArrayList<>();
    for (int column = 0; column < type.width(); column++) {
      List<ComponentAccess.Component> rows = new ArrayList<>();
      for (int row = 0; row < type.width(); row++) {
        rows.add(
            row < size && column < size
                ? all.get(column * size + row)
                : new ComponentAccess.Component(
                    terms.literal(Numeric.FLOAT, row == column ? 1 : 0), 0));
      }
      columns.add(parts.join(rows));
    }
    return terms.make(new TermOperation.Construct(true), type, columns);
  }

  /**
   * Cuts arguments so that they fill some groups of components exactly, and drops any rest of the
   * last.
   */
  private List<List<Term>> regroup(GlslType type, List<Term> given, int width, int groups) {
    List<List<Term>> filled = new ArrayList<>();
    List<Term> group = new ArrayList<>();
    int room = width;
    for (Term argument : given) {
      if (filled.size() == groups) {
        throw translation.terms.miscounted("this has more arguments than a " + type + " can hold");
      }
      List<ComponentAccess.Component> rest = translation.parts.components(argument);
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
