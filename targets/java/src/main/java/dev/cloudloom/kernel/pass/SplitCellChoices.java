package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.pass.MemoChooser.Memo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A 2D simplex noise picks its middle corner by the half of the cell that a pixel is in. With that
 * comparison as a key, every pixel needs a look-up of its own. This step of {@link MemoiseCellWork}
 * hashes both corners, which then depend on the cell alone and join its other results.
 *
 * <pre>
 * before:  hash(cell + (upper ? a : b))
 * after:   upper ? hash(cell + a) : hash(cell + b)
 * </pre>
 */
final class SplitCellChoices extends Rewriter {
  private final Map<Value, Memo> memoOfResult;
  private final Map<Memo, Cases> cases = new HashMap<>();

  /** A memo's results for each outcome of its comparison. */
  private record Cases(Value condition, List<Value> whenTrue, List<Value> whenFalse) {}

  private SplitCellChoices(Map<Value, Memo> memoOfResult) {
    this.memoOfResult = memoOfResult;
  }

  /** Whether it has one comparison among its keys. With more, the cases would be too many. */
  static boolean appliesTo(Memo memo) {
    return memo.keys().size() > 1 && comparisons(memo).size() == 1;
  }

  static List<Value> apply(List<Value> roots, Map<Value, Memo> memoOfResult) {
    return new SplitCellChoices(memoOfResult).run(roots);
  }

  private static List<Value> comparisons(Memo memo) {
    return memo.keys().stream().filter(key -> key.type().equals(Type.BOOL)).toList();
  }

  @Override
  protected Value rewrite(Value old) {
    Memo memo = memoOfResult.get(old);
    if (memo == null || !appliesTo(memo)) {
      return super.rewrite(old);
    }
    Cases both = cases.computeIfAbsent(memo, this::split);
    int at = memo.results().indexOf(old);
    return ir.apply(Op.SELECT, both.condition(), both.whenTrue().get(at), both.whenFalse().get(at));
  }

  /** Every result depends on every key, so the keys have been rewritten. */
  private Cases split(Memo memo) {
    Value condition = comparisons(memo).getFirst();
    return new Cases(get(condition), given(memo, condition, true), given(memo, condition, false));
  }

  private List<Value> given(Memo memo, Value condition, boolean outcome) {
    Map<Value, Value> keys = pair(memo.keys(), get(memo.keys()));
    keys.put(condition, ir.bool(outcome));
    return new Rewriter(ir).instantiate(memo.results(), keys);
  }
}
