package dev.cloudloom.kernel.print;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;

/** How a stage spells its work: on scalars, or on vectors. */
sealed interface Dialect permits Scalars, Vectors {
  /** Declares variables in the stage being printed. */
  interface Locals {
    /** A name for a term, unless it already is one. */
    Term named(String hint, Term term);
  }

  /** A value, from the terms for its operands. */
  Term compute(Value value, List<Term> operands, Locals locals);

  /** The type of a variable that holds a term. */
  String type(Term term);

  /** Reads a slot at an offset in its array. */
  Term load(Scalar scalar, String offset);

  /** The statement that writes a slot, without its semicolon. */
  String store(Term term, String offset);

  /** A term as a slot holds it: a number for each lane. */
  Term stored(Term term);

  /** An int that is positive if any of the stored terms differs from its partner, else zero. */
  String changes(List<Term> now, List<Term> before);

  /** The difference of two floats. */
  Term minus(Term a, Term b);

  /** Whether, in every lane, each float is from 0 up to 1. It may err towards no. */
  Term areFractions(List<Term> parts);

  /** The scratch array for slots of a scalar. */
  static String array(Scalar scalar) {
    return scalar == Scalar.FLOAT ? "floats" : "ints";
  }
}
