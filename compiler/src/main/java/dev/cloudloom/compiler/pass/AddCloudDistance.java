package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.calls.Inliner;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Gives a volume a third root: how far away its cloud is.
 *
 * <p>A volume is drawn on a box around the camera, so its mesh says nothing of where the cloud is,
 * and an engine cannot hide the transparent things beyond it. The graph knows: a <em>march</em> is
 * a node with a loop that returns a colour and then a {@code distance}, as {@code ray_march} does.
 * A host writes that distance to the depth buffer wherever the graph's alpha is at least {@link
 * #SOLID}.
 *
 * <pre>
 * before:  clouds = ray_march(...)          after:  clouds = ray_march(...)
 *          color = fade(clouds.color)               color = fade(clouds.color)
 *                                                   distance = clouds.distance
 * </pre>
 *
 * <p>Of several marches, the nearest that is solid counts, or if none is solid alone, the farthest.
 * The pass must come before any other, while each node is still a function with all its outputs.
 */
public final class AddCloudDistance extends Rewriter {
  public static final Pass<Program> PASS =
      Pass.required("add-cloud-distance", AddCloudDistance::apply);

  /** The least alpha at which cloud hides what is beyond it, on every target. */
  public static final float SOLID = 0.9f;

  private static final double NOWHERE = 1e9;

  /** Where the marches under a value met cloud: the nearest solid one, and the farthest of all. */
  private record Met(Value nearestSolid, Value farthest) {}

  private final Map<Value, Met> met = new HashMap<>();

  private AddCloudDistance() {}

  /**
   * Changes only a volume that has a march, blends by {@code mix} and does not write its mesh's
   * depth.
   */
  public static Program apply(Program program) {
    if (!program.isVolume()
        || program.state().blend() != RenderState.Blend.MIX
        || program.state().depthWrite()
        || program.distance() != null) {
      return program;
    }
    AddCloudDistance pass = new AddCloudDistance();
    List<Value> roots =
        pass.run(Inliner.inline(program.roots(), wrappers(program.roots())::contains));
    Value color = roots.getFirst();
    Walk.values(List.of(color)).forEach(pass::trace);
    Met found = pass.met.get(color);
    if (found == null) {
      return program;
    }
    Value distance = pass.ir.apply(Op.MIN, found.nearestSolid(), found.farthest());
    return program.withRoots(
        List.of(color, roots.get(1), pass.ir.name(distance, "cloud_distance")));
  }

  /** The functions that call a march without passing on its distance, which inlining exposes. */
  private static Set<Function> wrappers(List<Value> roots) {
    Set<Function> wrappers = new HashSet<>();
    for (Function function : Walk.functions(roots)) {
      for (Value value : function.inside()) {
        if (value.expr() instanceof Expr.Call(Function callee, _)
            && (wrappers.contains(callee) || distanceSlot(callee).isPresent())
            && distanceSlot(function).isEmpty()) {
          wrappers.add(function);
        }
      }
    }
    return wrappers;
  }

  /** Which of a march's results is its distance. Empty if the function is no march. */
  private static OptionalInt distanceSlot(Function function) {
    List<Value> results = function.results();
    if (!Walk.hasLoops(results) || !results.getFirst().type().equals(Type.VEC4)) {
      return OptionalInt.empty();
    }
    return IntStream.range(1, results.size())
        .filter(slot -> results.get(slot).type().equals(Type.FLOAT))
        .filter(slot -> "distance".equals(results.get(slot).name()))
        .findFirst();
  }

  /** Finds the distances of the marches that a value depends on, given those for its operands. */
  private void trace(Value value) {
    if (value.expr() instanceof Expr.Call(Function function, _) && value.isClosed()) {
      OptionalInt march = distanceSlot(function);
      if (march.isPresent()) {
        met.put(value, ofMarch(value, march.getAsInt()));
        return;
      }
    }
    List<Met> parts = value.operands().stream().map(met::get).filter(Objects::nonNull).toList();
    if (parts.isEmpty()) {
      return;
    }
    // A march on the side of a choice that is not taken is never run, and hides nothing.
    boolean chooses =
        value.is(Op.SELECT)
            && value.operand(0).isClosed()
            && value.operand(0).type().isScalar()
            && !met.containsKey(value.operand(0));
    met.put(value, chooses ? ofChoice(value) : parts.stream().distinct().reduce(this::both).get());
  }

  private Met ofMarch(Value call, int slot) {
    Value alpha = ir.element(ir.result(call, 0), 3);
    Value distance = ir.result(call, slot);
    Value solid = ir.apply(Op.GREATER_EQUAL, alpha, ir.number(SOLID));
    return new Met(ir.apply(Op.SELECT, solid, distance, ir.number(NOWHERE)), distance);
  }

  private Met ofChoice(Value choice) {
    Met nothing = new Met(ir.number(NOWHERE), ir.number(0));
    Met yes = met.getOrDefault(choice.operand(1), nothing);
    Met no = met.getOrDefault(choice.operand(2), nothing);
    return new Met(
        ir.apply(Op.SELECT, choice.operand(0), yes.nearestSolid(), no.nearestSolid()),
        ir.apply(Op.SELECT, choice.operand(0), yes.farthest(), no.farthest()));
  }

  private Met both(Met a, Met b) {
    return new Met(
        ir.apply(Op.MIN, a.nearestSolid(), b.nearestSolid()),
        ir.apply(Op.MAX, a.farthest(), b.farthest()));
  }
}
