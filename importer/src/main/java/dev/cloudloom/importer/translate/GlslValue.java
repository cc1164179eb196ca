package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.GlslType;
import dev.cloudloom.importer.flow.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What an expression gives: a term for each of its type's {@linkplain GlslType#leaves leaves}. */
record GlslValue(GlslType type, List<Term> leaves) {
  static final GlslValue NOTHING = new GlslValue(GlslType.Struct.VOID, List.of());

  static GlslValue of(Term term) {
    return new GlslValue(term.type(), List.of(term));
  }

  /** A value with a term made for each leaf of a type. */
  static GlslValue of(GlslType type, String name, Function<GlslType.Field, Term> leaf) {
    return new GlslValue(type, type.leaves(name).stream().map(leaf).toList());
  }

  /** The only term of anything but a struct. */
  Term term() {
    return leaves.getFirst();
  }

  GlslValue map(UnaryOperator<Term> change) {
    return new GlslValue(type, leaves.stream().map(change).toList());
  }

  GlslValue zip(GlslValue other, BinaryOperator<Term> join) {
    return new GlslValue(
        type,
        IntStream.range(0, leaves.size())
            .mapToObj(i -> join.apply(leaves.get(i), other.leaves.get(i)))
            .toList());
  }

  GlslValue withLeaf(int index, Term leaf) {
    List<Term> changed = new ArrayList<>(leaves);
    changed.set(index, leaf);
    return new GlslValue(type, changed);
  }
}
