package dev.cloudloom.kernel.pass;

import static java.util.Objects.requireNonNullElse;

import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.kernel.pass.MemoChooser.Memo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A lattice noise hashes the corners of a cell again for every point in it, and a march comes back
 * to the same cells step after step. This pass moves costly work that is constant over a cell into
 * a function of the cell's {@linkplain Cells keys}. A kernel keeps each call's results in a hash
 * table, and runs the function only for cells that it has not seen in this frame. No bit changes.
 *
 * <pre>
 * before:  i = floor(p);  mix(hash(i), hash(i + 1), p - i)
 * after:   function cell(i) { return hash(i), hash(i + 1) }
 *          i = floor(p);  a, b = cell(i);  mix(a, b, p - i)
 * </pre>
 *
 * <p>A table holds floats, so a call takes and gives nothing else.
 */
public final class MemoiseCellWork extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation(
          "memoise-cell-work",
          MemoiseCellWork::apply,
          IrProperty.NO_CALLS,
          IrProperty.NO_COMPOSITES);

  private final Map<Value, Memo> memoOfResult;
  private final Map<Memo, Value> calls = new HashMap<>();

  private MemoiseCellWork(Map<Value, Memo> memoOfResult) {
    this.memoOfResult = memoOfResult;
  }

  private static List<Value> apply(List<Value> roots) {
    Map<Value, Memo> chosen = new MemoChooser(roots).choose();
    if (chosen.values().stream().anyMatch(SplitCellChoices::appliesTo)) {
      List<Value> split = SplitCellChoices.apply(roots, chosen);
      return new MemoiseCellWork(new MemoChooser(split).choose()).run(split);
    }
    return chosen.isEmpty() ? roots : new MemoiseCellWork(chosen).run(roots);
  }

  @Override
  protected Value rewrite(Value old) {
    Memo memo = memoOfResult.get(old);
    if (memo == null) {
      return super.rewrite(old);
    }
    Value call = calls.computeIfAbsent(memo, this::call);
    return fromFloat(ir.result(call, memo.results().indexOf(old)), old);
  }

  /** Every result depends on every key, so the keys have been rewritten. */
  private Value call(Memo memo) {
    Scope scope = new Scope();
    Map<Value, Value> parameters = new HashMap<>();
    for (Value key : memo.keys()) {
      Value parameter = ir.variable(scope, requireNonNullElse(key.name(), "key"), Type.FLOAT);
      parameters.put(key, fromFloat(parameter, key));
    }
    List<Value> results = new Rewriter(ir).instantiate(memo.results(), parameters);
    Function function = ir.function("cell", "", scope, asFloats(results));
    return ir.call(function, asFloats(get(memo.keys())));
  }

  private List<Value> asFloats(List<Value> values) {
    return values.stream()
        .map(value -> value.type().equals(Type.FLOAT) ? value : ir.apply(Op.TO_FLOAT, value))
        .toList();
  }

  private Value fromFloat(Value value, Value old) {
    return switch (old.type().scalar()) {
      case FLOAT -> value;
      case BOOL -> ir.apply(Op.NOT_EQUAL, value, ir.number(0));
      case INT -> ir.apply(Op.TO_INT, value);
      case UINT -> ir.apply(Op.TO_UINT, value);
    };
  }
}
