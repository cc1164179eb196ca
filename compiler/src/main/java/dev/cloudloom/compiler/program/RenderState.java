package dev.cloudloom.compiler.program;

/** How an engine draws a graph's output. It is no part of the picture that the graph computes. */
public record RenderState(Blend blend, Cull cull, boolean depthTest, boolean depthWrite) {
  public static final RenderState DEFAULT = new RenderState(Blend.MIX, Cull.NONE, true, false);

  public enum Blend {
    MIX,
    ADD,
    MULTIPLY,
    OPAQUE
  }

  public enum Cull {
    NONE,
    BACK,
    FRONT
  }
}
