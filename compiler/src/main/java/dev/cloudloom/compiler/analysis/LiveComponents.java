package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds which components of a vector can reach a program's roots. In {@code (paint * tint).rgb} the
 * whole of {@code tint} is multiplied, but its alpha is dead.
 *
 * <p>It works backwards, with a bit for each component. The calls of one function share one answer.
 */
public final class LiveComponents {
  private static final int ALL = 0b1111;

  private final Map<Value, Integer> live = new HashMap<>();
  private final Deque<Value> changed = new ArrayDeque<>();

  /** What each function parameter and carried value can be given. */
  private final Map<Value, List<Value>> sources = new HashMap<>();

  private LiveComponents() {}

  /** A bit for each live component of a leaf, x lowest. */
  public static int of(Expr leaf, List<Value> roots) {
    return reaching(roots, leaf, roots);
  }

  /** The same for the components that can reach some values within a program. */
  public static int reaching(List<Value> targets, Expr leaf, List<Value> roots) {
    List<Value> values = Walk.everything(roots);
    List<Value> leaves = values.stream().filter(value -> value.expr().equals(leaf)).toList();
    if (leaves.isEmpty()) {
      return 0;
    }
    LiveComponents analysis = new LiveComponents();
    values.forEach(analysis::recordSources);
    targets.forEach(target -> analysis.need(target, ALL));
    while (!analysis.changed.isEmpty()) {
      Value value = analysis.changed.pop();
      analysis.needOperands(value, analysis.live(value));
    }
    return leaves.stream().mapToInt(analysis::live).reduce(0, (a, b) -> a | b);
  }

  private int live(Value value) {
    return live.getOrDefault(value, 0);
  }

  private void recordSources(Value value) {
    if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
      recordSources(function.parameters(), arguments);
    } else if (value.expr() instanceof Expr.Loop loop) {
      recordSources(loop.carried(), loop.initial());
      recordSources(loop.carried(), loop.next());
    }
  }

  private void recordSources(List<Value> variables, List<Value> given) {
    for (int i = 0; i < variables.size(); i++) {
      sources.computeIfAbsent(variables.get(i), _ -> new ArrayList<>()).add(given.get(i));
    }
  }

  private void need(Value value, int components) {
    if ((components & ~live(value)) != 0) {
      live.put(value, live(value) | components);
      changed.push(value);
    }
  }

  private void needOperands(Value value, int components) {
    switch (value.expr()) {
      case Expr.Constant _, Expr.Input _, Expr.Uniform _ -> {}
      case Expr.Variable _ ->
          sources.getOrDefault(value, List.of()).forEach(source -> need(source, components));
      case Expr.Apply(Op op, List<Value> operands) -> {
        boolean byComponent = op == Op.SELECT || isComponentWise(op);
        for (Value operand : operands) {
          need(operand, byComponent && isVector(operand) ? components : ALL);
        }
      }
      case Expr.Construct(_, List<Value> parts) -> {
        boolean joins = isVector(value) && parts.size() > 1;
        int offset = 0;
        for (Value part : parts) {
          int width = joins ? part.type().length() : 0;
          need(part, joins ? components >> offset & (1 << width) - 1 : ALL);
          offset += width;
        }
      }
      case Expr.Swizzle(Value vector, List<Integer> order) -> {
        for (int i = 0; i < order.size(); i++) {
          need(vector, (components >> i & 1) << order.get(i));
        }
      }
      case Expr.Element(Value whole, Value index) -> {
        Literal fixed = index.literal();
        need(whole, isVector(whole) && fixed != null ? 1 << fixed.bits(0) : ALL);
        need(index, ALL);
      }
      case Expr.Result(Value tuple, int slot) -> needResult(tuple, slot, components);
      case Expr.Loop _, Expr.Call _ -> value.operands().forEach(operand -> need(operand, ALL));
    }
  }

  private void needResult(Value tuple, int slot, int components) {
    if (tuple.expr() instanceof Expr.Call(Function function, _)) {
      need(function.results().get(slot), components);
    } else if (tuple.expr() instanceof Expr.Loop loop && slot < loop.carried().size()) {
      need(loop.initial().get(slot), components);
      need(loop.next().get(slot), components);
      need(loop.count(), ALL);
      need(loop.until(), ALL);
    } else {
      need(tuple, ALL);
    }
  }

  private static boolean isComponentWise(Op op) {
    return op.hasEqualWidths() && op != Op.NORMALIZE && op != Op.CROSS;
  }

  private static boolean isVector(Value value) {
    return value.type() instanceof Type.Vector;
  }
}
