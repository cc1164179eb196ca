package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the work that the clock has added to a program of scalars: the values that are zero while
 * the motions are, which is in every frame that is drawn with a float time.
 */
final class MotionOffsets {
  private final List<Parameter> uniforms;
  private final Set<Value> offsets = new HashSet<>();
  private final Set<Value> far = new HashSet<>();

  MotionOffsets(KernelIr kernel) {
    uniforms = kernel.motionUniforms();
    List<Value> values = Walk.values(kernel.roots());
    List<Expr.Loop> loops =
        values.stream()
            .<Expr.Loop>mapMulti(
                (value, found) -> {
                  if (value.expr() instanceof Expr.Loop loop) {
                    found.accept(loop);
                  }
                })
            .toList();
    // Every carried value is assumed to be one, until its start or an iteration shows otherwise.
    Set<Value> assumed = new HashSet<>();
    loops.forEach(loop -> assumed.addAll(loop.carried()));
    int before;
    do {
      before = assumed.size();
      find(values, assumed);
      for (Expr.Loop loop : loops) {
        for (int i = 0; i < loop.carried().size(); i++) {
          if (!isZero(loop.initial().get(i)) || !isZero(loop.next().get(i))) {
            assumed.remove(loop.carried().get(i));
          }
        }
      }
    } while (assumed.size() < before);
  }

  boolean contains(Value value) {
    return offsets.contains(value);
  }

  /** Whether it is an offset that grows without limit, and so has few bits left for small steps. */
  boolean isFar(Value value) {
    return far.contains(value);
  }

  private void find(List<Value> values, Set<Value> carried) {
    offsets.clear();
    far.clear();
    for (Value value : values) {
      if (carried.contains(value) || followsFromOperands(value)) {
        offsets.add(value);
        if (grows(value)) {
          far.add(value);
        }
      }
    }
  }

  private boolean isZero(Value value) {
    return offsets.contains(value) || value.isAll(0);
  }

  private boolean followsFromOperands(Value value) {
    return switch (value.expr()) {
      case Expr.Swizzle(Value vector, _) ->
          vector.expr() instanceof Expr.Uniform(Parameter read) && uniforms.contains(read);
      case Expr.Apply(Op op, List<Value> operands) ->
          switch (op) {
            case ADD, SUB, NEG, FLOOR -> operands.stream().allMatch(this::isZero);
            case MUL -> operands.stream().anyMatch(this::isZero);
            case DIV -> isZero(operands.getFirst());
            case SELECT -> isZero(operands.get(1)) && isZero(operands.get(2));
            case FMA ->
                isZero(operands.get(2)) && (isZero(operands.get(0)) || isZero(operands.get(1)));
            default -> false;
          };
      default -> false;
    };
  }

  /** Far parts are a uniform's odd components. A difference of two is what a remainder leaves. */
  private boolean grows(Value offset) {
    return switch (offset.expr()) {
      case Expr.Swizzle(_, List<Integer> components) -> components.getFirst() % 2 == 1;
      case Expr.Variable _ -> true;
      default ->
          offset.operands().stream().anyMatch(far::contains)
              && !(offset.is(Op.SUB) && far.containsAll(offset.operands()));
    };
  }
}
