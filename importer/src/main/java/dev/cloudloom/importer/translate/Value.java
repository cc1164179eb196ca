package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What an expression gives: a term for each of its type's {@linkplain Type#leaves leaves}. */
record Value(Type type, List<Term> leaves) {
  static final Value NOTHING = new Value(Type.Struct.VOID, List.of());

  static Value of(Term term) {
    return new Value(term.type(), List.of(term));
  }

  /** A value with a term made for each leaf of a type. */
  static Value of(Type type, String name, Function<Type.Field, Term> leaf) {
    return new Value(type, type.leaves(name).stream().map(leaf).toList());
  }

  /** The only term of anything but a struct. */
  Term term() {
    return leaves.getFirst();
  }

  Value map(UnaryOperator<Term> change) {
    return new Value(type, leaves.stream().map(change).toList());
  }

  Value zip(Value other, BinaryOperator<Term> join) {
    return new Value(
        type,
        IntStream.range(0, leaves.size())
            .mapToObj(i -> join.apply(leaves.get(i), other.leaves.get(i)))
            .toList());
  }

  Value withLeaf(int index, Term leaf) {
    List<Term> changed = new ArrayList<>(leaves);
    changed.set(index, leaf);
    return new Value(type, changed);
  }
}
