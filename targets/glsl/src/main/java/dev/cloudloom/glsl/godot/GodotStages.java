package dev.cloudloom.glsl.godot;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.ExportText;
import dev.cloudloom.glsl.print.EngineProfile.Reading;
import dev.cloudloom.glsl.print.GlslPrinter;
import dev.cloudloom.glsl.print.ShaderPart;
import dev.cloudloom.glsl.print.SourceWriter;
import java.util.List;
import java.util.Optional;

/** What one of Godot's shader types puts around a graph's statements. */
sealed interface GodotStages permits CanvasStages, SurfaceStages, SkyStages, CachePassStages {
  static GodotStages of(Program program) {
    return switch (program.kind()) {
      case CANVAS -> new CanvasStages(program);
      case SURFACE -> new SurfaceStages(program);
      case SKY -> new SkyStages(program);
    };
  }

  /** The shader's type and render modes. */
  String header();

  /** What its text may need, beyond the parts that {@link GodotProfile} gives every shader. */
  List<ShaderPart> parts();

  /** The varyings that its own statements read. */
  default List<String> ownVaryings() {
    return List.of();
  }

  /** Whether it can have instance uniforms. If not, instance parameters are plain ones. */
  default boolean hasInstances() {
    return true;
  }

  /** How it reads any built-in of its kind but {@code time} and {@code screen_pixel}. */
  Reading reading(Builtin builtin);

  /** The function that takes a colour parameter, as Godot supplies it, to the graph's space. */
  default Optional<String> conversion(Parameter color) {
    // In 3D, Forward+ and Mobile decode every colour but a global.
    boolean global = color.storage() == Parameter.Storage.GLOBAL;
    return Optional.of(global ? ExportText.DECODER.name() : "linear_color");
  }

  /** Its own statements, for the end of {@code vertex()}. */
  default void writeVertex(SourceWriter out) {}

  /** The whole of the function that colours a pixel. */
  void writeFragment(GlslPrinter printer, SourceWriter out);
}
