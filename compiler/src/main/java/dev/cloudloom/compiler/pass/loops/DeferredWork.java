package dev.cloudloom.compiler.pass.loops;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The part of an iteration that a pass moves to after a loop.
 *
 * @param work the values that move
 * @param reads the live-outs: values that stay in the loop and that the moved work reads, which
 *     must become results of the loop
 */
record DeferredWork(List<Value> work, List<Value> reads) {
  /** What some values need of a loop's body, beyond the part that is kept. */
  static DeferredWork of(List<Value> values, Set<Value> body, Set<Value> kept) {
    List<Value> reads = new ArrayList<>();
    List<Value> work =
        Walk.values(
            values,
            value -> {
              Value source = value.expr() instanceof Expr.Result result ? result.tuple() : value;
              if (kept.contains(source)) {
                reads.add(value);
              }
              return body.contains(value) && !kept.contains(source);
            });
    return new DeferredWork(work, List.copyOf(reads));
  }

  /** Whether it reads only scalars and vectors, which are cheap for a loop to carry. */
  boolean hasCheapReads() {
    return reads.stream().allMatch(value -> value.type() instanceof Type.Vector);
  }
}
