package dev.cloudloom.compiler.reference;

import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import java.util.List;
import java.util.Set;

/**
 * Work that the interpreter has counted. It computes only what a pixel needs, so a shader whose
 * neighbouring pixels branch apart does more.
 *
 * @param iterations of all loops: in a march, the steps along the ray and towards the light
 * @param textureReads a filtered read counts as one
 * @param operations all the primitives, each weighted by its {@link Op#cost}
 */
public record WorkCount(double iterations, double textureReads, double operations) {
  public static final WorkCount NONE = new WorkCount(0, 0, 0);

  /** The name of the function that marks a read. No node's name has a space. */
  static final String READ = "counted read";

  private static final Set<Op> READS = Set.of(Op.TEXEL, Op.SAMPLE, Op.SAMPLE_LEVEL);

  /** The mean over a grid of a frame's pixels. */
  public static WorkCount perPixel(Program program, Frame frame, int columns, int rows) {
    List<Value> marked = new MarkReads().run(List.of(ProjectBuiltins.of(program)));
    var pixels =
        new PixelInterpreter(
            ExpandComposites.apply(marked),
            frame.withFallback(TextureBaker.IN_MEMORY.images(program)));
    int[] color = new int[4];
    // The first pixel also does the work that the whole frame shares.
    pixels.evaluate(frame.width() / 2, frame.height() / 2, color, 0);
    WorkCount shared = pixels.work();
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        int x = (int) ((column + 0.5) * frame.width() / columns);
        int y = (int) ((row + 0.5) * frame.height() / rows);
        pixels.evaluate(x, y, color, 0);
      }
    }
    return pixels.work().plus(shared.times(-1)).times(1.0 / (columns * rows));
  }

  public WorkCount plus(WorkCount other) {
    return new WorkCount(
        iterations + other.iterations,
        textureReads + other.textureReads,
        operations + other.operations);
  }

  public WorkCount times(double factor) {
    return new WorkCount(iterations * factor, textureReads * factor, operations * factor);
  }

  /** Passes each read through an identity function, whose call survives the read's expansion. */
  private static final class MarkReads extends Rewriter {
    @Override
    protected Value rewrite(Value old) {
      Value fresh = super.rewrite(old);
      if (!(old.expr() instanceof Expr.Apply apply && READS.contains(apply.op()))) {
        return fresh;
      }
      var scope = new Scope();
      Function identity =
          ir.function(READ, "", scope, List.of(ir.variable(scope, "texel", fresh.type())));
      return ir.result(ir.call(identity, List.of(fresh)), 0);
    }
  }
}
