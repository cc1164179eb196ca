package dev.cloudloom.compiler.reference;

import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.ir.Cancellation;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Draws a program, or evaluates some values, straight from the IR. */
public final class Interpreter {
  private Interpreter() {}

  /** A value that reads no input, uniform or variable. */
  public static Literal constant(Value value) {
    Literal known = value.literal();
    if (known != null) {
      return known;
    }
    int[] bits =
        evaluate(SharedPipelines.bound(List.of(value)), new Frame(1, 1, 0, Settings.NONE), 1);
    return Literal.ofBits(value.type(), bits);
  }

  /** Red, green, blue and alpha for each pixel, top row first: sRGB, straight and not clamped. */
  public static float[] render(Program program, Frame frame, int threads) {
    Frame withImages = frame.withFallback(TextureBaker.IN_MEMORY.images(program));
    int[] bits = evaluate(List.of(ProjectBuiltins.of(program)), withImages, threads);
    float[] rgba = new float[bits.length];
    for (int i = 0; i < bits.length; i++) {
      rgba[i] = Float.intBitsToFloat(bits[i]);
    }
    return rgba;
  }

  /** For each pixel, the bits of every component of the roots, which must be projected. */
  public static int[] evaluate(List<Value> roots, Frame frame, int threads) {
    List<Value> core = ExpandComposites.apply(roots);
    int stride = roots.stream().mapToInt(root -> root.type().components()).sum();
    int[] out = new int[Math.multiplyExact(frame.width() * frame.height(), stride)];
    AtomicInteger nextRow = new AtomicInteger();
    Runnable work =
        () -> {
          PixelInterpreter pixels = new PixelInterpreter(core, frame);
          for (int y = nextRow.getAndIncrement();
              y < frame.height();
              y = nextRow.getAndIncrement()) {
            Cancellation.check();
            for (int x = 0; x < frame.width(); x++) {
              pixels.evaluate(x, y, out, (y * frame.width() + x) * stride);
            }
          }
        };
    InterpreterThreads.run(Math.min(threads, frame.height()), work);
    return out;
  }
}
