package dev.cloudloom.render;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;

/** Interprets the unoptimised program, and rounds to bytes as a frame buffer does. */
record ReferenceRenderer(Program program, int threads) implements Renderer {
  ReferenceRenderer {
    program = BakeCache.baker().bake(program);
  }

  @Override
  public void draw(Frame frame, int[] argb) {
    float[] rgba = render(frame);
    for (int pixel = 0, at = 0; at < rgba.length; pixel++, at += 4) {
      argb[pixel] = Picture.pack(rgba[at], rgba[at + 1], rgba[at + 2], rgba[at + 3]);
    }
  }

  @Override
  public void draw(Frame frame, float[] rgba) {
    float[] drawn = render(frame);
    System.arraycopy(drawn, 0, rgba, 0, drawn.length);
  }

  private float[] render(Frame frame) {
    return Interpreter.render(program, frame.withFallback(program.defaults()), threads);
  }

  @Override
  public void close() {}
}
