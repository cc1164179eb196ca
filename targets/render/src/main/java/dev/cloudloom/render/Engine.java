package dev.cloudloom.render;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.cpu.CpuLiveRenderer;
import dev.cloudloom.render.cpu.CpuRenderer;
import dev.cloudloom.render.gl.GlLiveRenderer;
import dev.cloudloom.render.gl.GlRenderer;
import dev.cloudloom.render.live.LiveRenderer;
import dev.cloudloom.render.live.PortableLiveRenderer;
import java.util.Locale;
import java.util.Optional;

/** The ways to run a graph. All draw the same picture. */
public enum Engine {
  /** The generated Java kernel, on the Vector API. */
  CPU,
  /** The exported shaders, on OpenGL. */
  GL,
  /** The interpreter: slow, and the standard that the others are tested against. */
  REFERENCE;

  /**
   * Prepares to draw a program.
   *
   * @throws InputException if this machine cannot run it on this engine
   */
  public Renderer open(Program program, int threads) {
    return switch (this) {
      case CPU -> new CpuRenderer(program, threads);
      case GL -> ClockedRenderer.open(program, each -> GlRenderer.ofExport(each, threads));
      case REFERENCE -> ClockedRenderer.open(program, each -> new ReferenceRenderer(each, threads));
    };
  }

  /** The same for drawing frames in order, with the graph's caches, as a game does. */
  public LiveRenderer openLive(Program program, int threads) {
    Optional<LiveRenderer> own =
        switch (this) {
          case CPU -> CpuLiveRenderer.open(program, threads);
          case GL -> GlLiveRenderer.open(program, threads);
          case REFERENCE -> Optional.empty();
        };
    return own.orElseGet(() -> new PortableLiveRenderer(program, this, threads));
  }

  /** Its name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
