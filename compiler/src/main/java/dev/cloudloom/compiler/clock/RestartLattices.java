package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.ParameterFlow;
import dev.cloudloom.compiler.clock.PairKind.Far;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The arithmetic of motions that reach a {@linkplain FloatHashes float hash}. Such a hash cannot
 * take a cell in two parts: whenever the far part changed, the sum would round differently, and
 * every cell would get another number. Nor can it take the whole cell for long, since it turns to
 * stripes and then to a constant as cells get large.
 *
 * <p>So these motions are split another way. The near part is the distance since the last
 * <em>restart</em>, and the far part changes only then. A lattice sees the near part alone, and
 * costs a pixel what it does without the clock. Everything else still gets both parts.
 *
 * <pre>
 * before:  hash(floor(uv + motion)) + sin(motion)
 * after:   hash(floor(uv + near))   + sin(near + far % tau)
 * </pre>
 */
final class RestartLattices implements SplitMotions.Arithmetic {
  /** The seconds between restarts, about nine hours. Up to there a float counts 2 ms steps. */
  private static final double PERIOD = 0x1p15;

  /** Besides roundings and scalings, these give a cell for a cell. */
  private static final Set<Op> KEEPING_CELLS =
      EnumSet.of(Op.ADD, Op.SUB, Op.NEG, Op.SELECT, Op.MIX, Op.TO_FLOAT);

  private final NearFarArithmetic pairs;
  private final LinearOps algebra;
  private final ParameterFlow flow;

  /** For the program that has these roots. */
  RestartLattices(List<Value> roots, NearFarArithmetic pairs) {
    this.pairs = pairs;
    this.algebra = new LinearOps(pairs.ir());
    this.flow = new ParameterFlow(roots);
  }

  /** Two motions that add up to this one: since its last restart, and until then. */
  static List<Motion> atRestart(Motion motion) {
    Builder ir = new Builder();
    List<Value> copies = new Rewriter(ir).run(List.of(motion.rate(), motion.clock()));
    Value rate = copies.getFirst();
    Value clock = copies.getLast();
    Value restarts = ir.apply(Op.TRUNC, ir.apply(Op.DIV, clock, ir.number(PERIOD)));
    Value last = ir.apply(Op.MUL, restarts, ir.number(PERIOD));
    return List.of(new Motion(rate, ir.apply(Op.SUB, clock, last)), new Motion(rate, last));
  }

  @Override
  public Value redo(Value old, List<Value> operands) {
    Set<Far> fars = EnumSet.noneOf(Far.class);
    operands.stream().map(pairs::kind).filter(PairKind::isPair).forEach(k -> fars.add(k.far()));
    if (fars.isEmpty() || fars.contains(Far.NEEDED)) {
      return pairs.redo(old, operands.stream().map(this::plainIfCell).toList());
    } else if (fars.contains(Far.LEFT_OUT)) {
      // A point less its cell is a place within the cell, and no longer moves.
      Value result = onNearParts(old, operands);
      return !fars.contains(Far.OPTIONAL) && staysACell(old, operands) ? cell(old, result) : result;
    } else if (isLatticeStep(old)) {
      Value result = onNearParts(old, operands);
      return findsCell(old) ? cell(old, result) : result;
    }
    Value result = pairs.redo(old, operands);
    return pairs.of(pairs.near(result), pairs.far(result), pairs.kind(result).with(Far.OPTIONAL));
  }

  /**
   * Whether it finds a place's cell, or where in the cell the place is. A lone number that all
   * pixels share is no place, so {@code time % 86400} goes through its whole day.
   */
  private boolean isLatticeStep(Value old) {
    if (Idioms.isImageRead(old)) {
      return old.operand(0).expr() instanceof Expr.Uniform(Parameter image)
          && image.sampling().repeat();
    }
    return (findsCell(old) || old.is(Op.FRACT) || old.is(Op.MOD))
        && (!Idioms.unsplat(old.operand(0)).type().isScalar() || flow.readsPixel(old));
  }

  private static boolean findsCell(Value old) {
    return Idioms.isRounding(old)
        || LinearOps.isCorner(old)
        || old.is(Op.TO_INT)
        || old.is(Op.TO_UINT);
  }

  /** Whether it only moves or scales a cell, so that a point may yet be compared with it. */
  private boolean staysACell(Value old, List<Value> operands) {
    if (!isProduct(old)) {
      return old.expr() instanceof Expr.Apply(Op op, _)
          ? findsCell(old) || KEEPING_CELLS.contains(op)
          : old.type() instanceof Type.Vector && !(old.expr() instanceof Expr.Element);
    }
    return IntStream.range(0, 2)
            .anyMatch(
                i -> !pairs.kind(operands.get(i)).isPair() && !flow.readsPixel(old.operand(i)))
        || (old.is(Op.FMA) && pairs.kind(operands.get(2)).isPair());
  }

  private static boolean isProduct(Value old) {
    return !Scaling.of(old).isEmpty() || old.is(Op.DOT) || old.is(Op.MATRIX_PRODUCT);
  }

  private Value onNearParts(Value old, List<Value> operands) {
    if (isProduct(old) || old.is(Op.MOD)) {
      operands.subList(0, 2).stream()
          .filter(operand -> !pairs.kind(operand).isPair())
          .forEach(pairs.scales()::add);
    }
    return algebra.redo(old, operands.stream().map(pairs::near).toList());
  }

  private Value cell(Value old, Value near) {
    if (old.name() != null && near.name() == null) {
      pairs.ir().name(near, old.name());
    }
    return pairs.of(near, algebra.zero(near.type()), new PairKind(2, false, Far.LEFT_OUT));
  }

  private Value plainIfCell(Value value) {
    return pairs.kind(value).far() == Far.LEFT_OUT ? pairs.near(value) : value;
  }
}
