package dev.cloudloom.render.gl;

import dev.cloudloom.compiler.program.Frame;
import java.util.function.Consumer;

/** A pair of shaders, and how to draw a frame with them. */
sealed interface Drawing permits ExportDrawing, BaselineDrawing {
  /** The text of both shaders, and the name that messages give them. */
  record Stages(String name, String vertex, String fragment) {}

  Stages stages();

  /**
   * Compiles its stages, or a guarded copy, in the current context.
   *
   * @return what draws a frame into the current framebuffer, for as long as that context lives
   * @throws IllegalStateException with the driver's log, if it refuses the stages
   */
  Consumer<Frame> compile(Stages stages);
}
