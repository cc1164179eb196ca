package dev.cloudloom.compiler.bake;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.ir.AlphaBleed;
import dev.cloudloom.compiler.ir.Cancellation;
import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.lanes.LaneInterpreter;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.calls.SpecialiseFunctions;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pipeline;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.compiler.program.RenderPass;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.InterpreterThreads;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Computes the image of a table pass with the lane interpreter, on every processor. */
final class TableRenderer {
  /** Fewer are not worth a thread. */
  private static final int PIXELS_A_THREAD = 1 << 16;

  private static final Pipeline<List<Value>> PIPELINE =
      Pipeline.overRoots("bake")
          .then(InlineCalls.SMALL, "first, so that ranges reach across small nodes")
          .then(Simplify.PASS, "since a bake's inputs are all constants, and much of it folds")
          .then(RemoveDeadVariables.PASS, "after the choices that ranges decide have gone")
          .then(SpecialiseFunctions.PASS, "once arguments have folded, so that more calls agree")
          .cleanUp(RemoveDeadVariables.PASS, Simplify.PASS, RemoveDeadVariables.PASS)
          .then(InlineCalls.SMALL, "again, since specialising shrinks functions")
          .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
          .then(ExpandComposites.PASS, "last, since the interpreter has only core primitives")
          .ensuring(IrProperty.NO_COMPOSITES);

  private final RenderPass pass;
  private final RenderPass.OwnImage image;
  private final Frame frame;
  private final int pixels;
  private final int channels;

  TableRenderer(RenderPass pass, Settings inputs) {
    if (pass.domain() != RenderPass.Domain.TABLE) {
      throw new IllegalArgumentException("a pass over the " + pass.domain() + " is no table");
    }
    this.pass = pass;
    image = pass.image();
    frame = new Frame(image.width(), image.height() * image.depth(), 0, inputs);
    pixels = Math.toIntExact(image.pixelCount());
    channels = Texture.channelsFor(pass.roots().getFirst().type());
  }

  /** The texture that holds what {@link #draw} gives. */
  Texture texture(byte[] bytes) {
    var texture =
        new Texture(image.width(), image.height(), image.depth(), image.format(), channels, bytes);
    return image.bleeds()
        ? AlphaBleed.apply(texture, image.parameter().sampling().repeat())
        : texture;
  }

  byte[] draw() {
    Value core = Compiler.onDeepStack(() -> PIPELINE.run(pass.roots(), PassOptions.ALL).getFirst());
    ByteBuffer out =
        ByteBuffer.allocate(pixels * channels * image.format().bytes())
            .order(ByteOrder.LITTLE_ENDIAN);
    AtomicInteger next = new AtomicInteger();
    int threads =
        Math.min(Runtime.getRuntime().availableProcessors(), Math.ceilDiv(pixels, PIXELS_A_THREAD));
    InterpreterThreads.run(threads, () -> fill(core, next, out));
    return out.array();
  }

  /** Takes runs of pixels until none is left. */
  private void fill(Value core, AtomicInteger next, ByteBuffer out) {
    ImageFormat format = image.format();
    // Lowering has already refused a bake that is too much work.
    LaneInterpreter lanes = new LaneInterpreter(core, () -> {});
    lanes.begin(frame);
    for (int first = next.getAndAdd(LaneInterpreter.LANES);
        first < pixels;
        first = next.getAndAdd(LaneInterpreter.LANES)) {
      Cancellation.check();
      int[][] components = lanes.evaluate(first);
      for (int channel = 0; channel < channels; channel++) {
        for (int lane = 0; lane < Math.min(LaneInterpreter.LANES, pixels - first); lane++) {
          // A vec3 is stored with an alpha of 1.
          float number =
              channel < components.length ? Float.intBitsToFloat(components[channel][lane]) : 1;
          format.put(out, (first + lane) * channels + channel, number);
        }
      }
    }
  }
}
