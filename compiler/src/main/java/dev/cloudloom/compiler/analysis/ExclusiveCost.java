package dev.cloudloom.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.ValueSet;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each pixel would save by not computing a value: its {@link CostModel}, and that of all that
 * only it needs. Work that is hoisted anyway, out of the pixel or out of a loop, counts for
 * nothing, and nor does work that a choice may skip already.
 */
public final class ExclusiveCost {
  /** Users further apart than this count as unrelated, which keeps the analysis linear. */
  private static final int MAX_STEPS = 128;

  /** A place in the dominator tree: every path from a root to it passes through its owner. */
  private static final class Node {
    final Value value;
    @Nullable Node owner;
    int depth;
    int uses;
    long stake;

    Node(Value value) {
      this.value = value;
    }
  }

  private final Map<Value, Node> nodes;
  private final ValueSet perPixel = new ValueSet();

  public ExclusiveCost(List<Value> roots) {
    List<Node> order = Walk.everything(roots).stream().map(Node::new).toList();
    nodes = new ValueMap<>(order.size());
    order.forEach(node -> nodes.put(node.value, node));
    roots.forEach(root -> use(root, null));
    Walk.functions(roots).forEach(f -> f.results().forEach(result -> use(result, null)));
    for (Node node : order.reversed()) {
      node.depth = node.owner == null ? 0 : node.owner.depth + 1;
      for (Value operand : node.value.operands()) {
        if (!operand.isLeaf()) {
          use(operand, node);
        }
      }
    }
    Rates rates = Rates.of(roots);
    CostModel cost = new CostModel();
    for (Node node : order) {
      if (rates.rate(node.value) == Rate.PIXEL) {
        node.stake += cost.of(node.value);
      }
      if (!rates.rate(node.value).isUniform()) {
        perPixel.add(node.value);
      }
      if (node.owner == null) {
        continue;
      }
      if (!node.value.freeScopes().containsAll(node.owner.value.freeScopes())) {
        node.stake = 0;
      }
      node.owner.stake += isSide(node.value, node.owner.value) ? 0 : node.stake;
    }
  }

  private static boolean isSide(Value value, Value choice) {
    return choice.is(Op.SELECT)
        && choice.operand(0).type().isScalar()
        && choice.operands().lastIndexOf(value) > 0;
  }

  /** What skipping one read of a value saves, which is nothing if it has other readers. */
  public long ofRead(Value value) {
    Node node = node(value);
    return node.uses == 1 ? node.stake : 0;
  }

  /** Whether the pixels of a frame can differ in it. */
  public boolean varies(Value value) {
    return perPixel.contains(value);
  }

  private Node node(Value value) {
    return requireNonNull(nodes.get(value), "not a value of this program");
  }

  private void use(Value value, @Nullable Node user) {
    Node node = node(value);
    node.owner = node.uses++ == 0 ? user : common(node.owner, user);
  }

  private static @Nullable Node common(@Nullable Node a, @Nullable Node b) {
    for (int step = 0; a != null && b != null && step < MAX_STEPS; step++) {
      if (a.equals(b)) {
        return a;
      } else if (a.depth > b.depth) {
        a = a.owner;
      } else {
        b = b.owner;
      }
    }
    return null;
  }
}
