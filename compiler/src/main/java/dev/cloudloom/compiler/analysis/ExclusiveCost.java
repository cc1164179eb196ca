package dev.cloudloom.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.ValueSet;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each pixel would save by not computing a value: its own cost, plus the cost of the values
 * that nothing else uses, which are those that it dominates. Work that is hoisted anyway, out of
 * the pixel or out of a loop, counts for nothing, and nor does work that a choice may skip already.
 */
public final class ExclusiveCost {
  /** Users further apart than this count as unrelated, which keeps the analysis linear. */
  private static final int MAX_STEPS = 128;

  /** A place in the dominator tree: every path from a root to it passes through its dominator. */
  private static final class DominatorNode {
    final Value value;
    @Nullable DominatorNode dominator;
    int depth;
    int uses;
    long exclusive;

    DominatorNode(Value value) {
      this.value = value;
    }
  }

  private final Map<Value, DominatorNode> nodes;
  private final ValueSet perPixel = new ValueSet();

  public ExclusiveCost(List<Value> roots) {
    List<DominatorNode> order = Walk.everything(roots).stream().map(DominatorNode::new).toList();
    nodes = new ValueMap<>(order.size());
    order.forEach(node -> nodes.put(node.value, node));
    roots.forEach(root -> use(root, null));
    Walk.functions(roots).forEach(f -> f.results().forEach(result -> use(result, null)));
    for (DominatorNode node : order.reversed()) {
      node.depth = node.dominator == null ? 0 : node.dominator.depth + 1;
      for (Value operand : node.value.operands()) {
        if (!operand.isLeaf()) {
          use(operand, node);
        }
      }
    }
    Rates rates = Rates.of(roots);
    CostModel cost = new CostModel();
    for (DominatorNode node : order) {
      if (rates.rate(node.value) == Rate.PIXEL) {
        node.exclusive += cost.of(node.value);
      }
      if (!rates.rate(node.value).isUniform()) {
        perPixel.add(node.value);
      }
      if (node.dominator == null) {
        continue;
      }
      if (!node.value.freeScopes().containsAll(node.dominator.value.freeScopes())) {
        node.exclusive = 0;
      }
      node.dominator.exclusive += isSide(node.value, node.dominator.value) ? 0 : node.exclusive;
    }
  }

  private static boolean isSide(Value value, Value choice) {
    return Idioms.isChoice(choice) && choice.operands().lastIndexOf(value) > 0;
  }

  /** What skipping one read of a value saves, which is nothing if it has other readers. */
  public long ofRead(Value value) {
    DominatorNode node = node(value);
    return node.uses == 1 ? node.exclusive : 0;
  }

  /** Whether a value can differ between the pixels of a frame. */
  public boolean varies(Value value) {
    return perPixel.contains(value);
  }

  private DominatorNode node(Value value) {
    return requireNonNull(nodes.get(value), "not a value of this program");
  }

  private void use(Value value, @Nullable DominatorNode user) {
    DominatorNode node = node(value);
    node.dominator = node.uses++ == 0 ? user : common(node.dominator, user);
  }

  private static @Nullable DominatorNode common(
      @Nullable DominatorNode a, @Nullable DominatorNode b) {
    for (int step = 0; a != null && b != null && step < MAX_STEPS; step++) {
      if (a.equals(b)) {
        return a;
      } else if (a.depth > b.depth) {
        a = a.dominator;
      } else {
        b = b.dominator;
      }
    }
    return null;
  }
}
