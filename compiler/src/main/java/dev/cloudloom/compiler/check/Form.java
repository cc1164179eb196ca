package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@link Term} does. Operands already have the types that it needs. */
public sealed interface Form {
  record Constant(Literal literal) implements Form {}

  /** A colour literal, as sRGB. */
  record Color(int argb) implements Form {}

  /** The constant {@code linear_light}. */
  record LinearLight() implements Form {}

  /** The built-in {@code sprite}. */
  record Sprite() implements Form {}

  /** A built-in that nothing rebinds. */
  record Input(Builtin builtin) implements Form {}

  /** The current value of a built-in that can be rebound. */
  record Current(Coordinate coordinate) implements Form {}

  /** Any symbol but a field input. */
  record Read(Symbol symbol) implements Form {}

  /** A field input, with those of its coordinates that are given rebound. */
  record Sample(Symbol field, Map<Coordinate, Term> at) implements Form {}

  /** An operation; on a matrix, unless it is a matrix product, column by column. */
  record Apply(Op op, List<Term> operands) implements Form {}

  /** To the term's type: another scalar, a scalar spread, or a colour without its alpha. */
  record Convert(Term value) implements Form {}

  /** A vector from its parts, an array from its elements or a matrix from its columns. */
  record Construct(List<Term> parts) implements Form {}

  /** A matrix with one number on its diagonal. */
  record Diagonal(Term value) implements Form {}

  record Swizzle(Term vector, List<Integer> components) implements Form {}

  /** The index is not yet held to its range. */
  record Element(Term whole, Term index) implements Form {}

  /** One of the outputs of a node or a loop. */
  record Output(Term outputs, int slot) implements Form {}

  record Choice(Term condition, Term whenTrue, Term whenFalse) implements Form {}

  /** A call of a node. An input without an argument takes its default. */
  record Call(Instance node, Map<Symbol, Term> arguments) implements Form {}

  /** A loop. Its body's results are the next carried values, then whether to leave. */
  record Loop(
      Symbol counter, Term count, @Nullable Term limit, List<Definition> carried, Block body)
      implements Form {}

  /** A texture or a palette, as the term's type says, from a file named in a unit. */
  record Asset(Unit unit, String path, Parameter.Sampling sampling, @Nullable Term slices)
      implements Form {}

  /** A palette from arrays of colours, all of one length. */
  record Rows(List<Term> rows) implements Form {}

  /** A texture of one colour, with a pixel for each of any slices. */
  record Swatch(Term color, Parameter.Sampling sampling, @Nullable Term slices) implements Form {}

  /** A gradient or a curve: positions, each followed by its value. */
  record Stops(List<Term> stops) implements Form {}

  /** Stands where an error has been reported. */
  record Invalid() implements Form {}
}
