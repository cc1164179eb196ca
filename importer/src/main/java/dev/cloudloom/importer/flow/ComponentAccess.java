package dev.cloudloom.importer.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads and replaces the parts of vectors, matrices and arrays. */
public record ComponentAccess(TermBuilder terms) {
  /** The longest array whose elements can be replaced at a computed index. */
  private static final int LONGEST_WRITTEN = 256;

  /** One component of a scalar or a vector. */
  public record Component(Term of, int index) {}

  public Term swizzle(Term vector, List<Integer> indices) {
    List<Component> all = components(vector);
    return join(indices.stream().map(all::get).toList());
  }

  /** The components of a scalar, a vector or a matrix, traced to where they came from. */
  public List<Component> components(Term term) {
    GlslType.Numeric type = term.numeric();
    IntStream indices = IntStream.range(0, type.width());
    if (type.matrix()) {
      return indices
          .boxed()
          .flatMap(i -> components(element(term, terms.integer(i))).stream())
          .toList();
    } else if (term.operation() instanceof TermOperation.Swizzle(List<Integer> picked)
        && term.name() == null) {
      return picked.stream().map(i -> new Component(term.operand(0), i)).toList();
    } else if (isLoose(term)) {
      List<Component> parts =
          term.operands().stream().flatMap(it -> components(it).stream()).toList();
      return parts.size() == 1 ? Collections.nCopies(type.width(), parts.getFirst()) : parts;
    }
    return indices.mapToObj(i -> new Component(term, i)).toList();
  }

  /** A scalar or a vector of components that have one type, in as few swizzles as will do. */
  public Term join(List<Component> components) {
    Term first = components.getFirst().of();
    GlslType.Numeric type = first.numeric().scalar().times(components.size());
    List<Term> runs = new ArrayList<>();
    for (int start = 0, end = 1; start < components.size(); start = end++) {
      Term source = components.get(start).of();
      int width = source.numeric().width();
      while (width > 1 && end < components.size() && components.get(end).of() == source) {
        end++;
      }
      List<Integer> picked = components.subList(start, end).stream().map(Component::index).toList();
      runs.add(
          picked.equals(IntStream.range(0, width).boxed().toList())
              ? source
              : terms.make(
                  new TermOperation.Swizzle(picked), type.scalar().times(picked.size()), source));
    }
    if (runs.size() == 1) {
      return runs.getFirst();
    }
    boolean spread = first.numeric().width() == 1 && runs.stream().allMatch(run -> run == first);
    return terms.make(new TermOperation.Construct(true), type, spread ? List.of(first) : runs);
  }

  public Term withSwizzle(Term vector, List<Integer> indices, Term value) {
    List<Component> all = new ArrayList<>(components(vector));
    List<Component> replacements = components(value);
    for (int i = 0; i < indices.size(); i++) {
      all.set(indices.get(i), replacements.get(i));
    }
    return join(all);
  }

  /** An element of an array, a column of a matrix or a component of a vector. */
  public Term element(Term whole, Term index) {
    int fixed = fixed(whole, index);
    if (fixed >= 0 && whole.type() instanceof GlslType.Numeric type && !type.matrix()) {
      return swizzle(whole, List.of(fixed));
    } else if (fixed >= 0 && isLoose(whole) && whole.operands().size() == length(whole.type())) {
      return whole.operand(fixed);
    }
    return terms.make(new TermOperation.Index(), elementType(whole.type()), whole, index);
  }

  public Term withElement(Term whole, Term index, Term value) {
    int fixed = fixed(whole, index);
    int length = length(whole.type());
    if (fixed >= 0 && whole.type() instanceof GlslType.Numeric type && !type.matrix()) {
      return withSwizzle(whole, List.of(fixed), value);
    } else if (length > LONGEST_WRITTEN) {
      throw terms.error(
          "a graph replaces an element by making the array anew, which it does for at most 256 elements");
    } else if (fixed < 0 && whole.type() instanceof GlslType.Array) {
      return terms.call("replace", whole.type(), whole, index, value);
    }
    List<Term> elements = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      Term here = fixed < 0 ? terms.infix("==", index, terms.integer(i)) : terms.truth(i == fixed);
      elements.add(terms.choose(here, value, element(whole, terms.integer(i))));
    }
    return terms.make(new TermOperation.Construct(true), whole.type(), elements);
  }

  /** Leaves as an array holds them: each matrix by its columns. */
  public List<Term> toColumns(List<Term> leaves) {
    return leaves.stream()
        .flatMap(
            leaf ->
                leaf.numeric().matrix()
                    ? IntStream.range(0, length(leaf.type()))
                        .mapToObj(i -> element(leaf, terms.integer(i)))
                    : Stream.of(leaf))
        .toList();
  }

  /** The reverse, for a value of a given type. */
  public List<Term> fromColumns(GlslType type, List<Term> columns) {
    List<Term> leaves = new ArrayList<>();
    int at = 0;
    for (GlslType.Field leaf : type.leaves("")) {
      int count = (int) leaf.columns().count();
      leaves.add(
          count == 1
              ? columns.get(at)
              : terms.make(
                  new TermOperation.Construct(true), leaf.type(), columns.subList(at, at + count)));
      at += count;
    }
    return leaves;
  }

  public static int length(GlslType type) {
    return type instanceof GlslType.Array array
        ? array.length()
        : ((GlslType.Numeric) type).width();
  }

  public static GlslType elementType(GlslType type) {
    return type instanceof GlslType.Numeric numeric
        ? numeric.scalar().times(numeric.matrix() ? numeric.width() : 1)
        : ((GlslType.Array) type).element();
  }

  /** The index if it is constant and in range, or else -1. */
  private static int fixed(Term whole, Term index) {
    TermRange range = index.range();
    return range.isConstant() && range.low() >= 0 && range.low() < length(whole.type())
        ? (int) range.low()
        : -1;
  }

  private static boolean isLoose(Term term) {
    return term.operation() instanceof TermOperation.Construct(boolean loose)
        && loose
        && term.doc() == null;
  }
}
