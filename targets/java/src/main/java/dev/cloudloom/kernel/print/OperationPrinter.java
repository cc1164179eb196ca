package dev.cloudloom.kernel.print;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;

/** How a stage spells its work: on scalars, or on vectors. */
sealed interface OperationPrinter permits ScalarPrinter, VectorPrinter {
  /** Declares variables in the stage being printed. */
  interface Locals {
    /** A name for a term, unless it already is one. */
    JavaExpression named(String hint, JavaExpression term);

    /** A new variable that starts as a term, and may be assigned to. */
    JavaExpression variable(String hint, JavaExpression term);

    /** Adds statements that run only if a condition holds. */
    void when(String condition, String... statements);
  }

  /** A value, from the terms for its operands. */
  JavaExpression compute(Value value, List<JavaExpression> operands, Locals locals);

  /** The type of a variable that holds a term. */
  String type(JavaExpression term);

  /** Reads a slot at an offset in its array. */
  JavaExpression load(Scalar scalar, String offset);

  /** The statement that writes a slot, without its semicolon. */
  String store(JavaExpression term, String offset);

  /** A term as a slot holds it: a number for each lane. */
  JavaExpression stored(JavaExpression term);

  /** An int that is positive if any of the stored terms differs from its partner, else zero. */
  String changes(List<JavaExpression> now, List<JavaExpression> before);

  /** The difference of two floats. */
  JavaExpression minus(JavaExpression a, JavaExpression b);

  /** Whether, in every lane, each float is from 0 up to 1. It may err towards no. */
  JavaExpression areFractions(List<JavaExpression> parts);

  /** The scratch array for slots of a scalar. */
  static String array(Scalar scalar) {
    return scalar == Scalar.FLOAT ? "floats" : "ints";
  }
}
