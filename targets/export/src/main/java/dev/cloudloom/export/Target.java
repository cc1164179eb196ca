package dev.cloudloom.export;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.GlslTarget;
import dev.cloudloom.glsl.GodotTarget;
import dev.cloudloom.glsl.LwjglTarget;
import dev.cloudloom.glsl.ThreeTarget;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import java.util.Locale;
import java.util.SequencedMap;

/** What a graph can be exported to. */
public enum Target {
  GODOT,
  THREE,
  LWJGL,
  GLSL,
  JAVA;

  /**
   * The choices of the targets that write Java.
   *
   * @param packageName empty for the unnamed package
   * @param flavour of a kernel
   */
  public record JavaOptions(String packageName, Flavour flavour) {}

  /** The contents of each file, by its name. */
  public SequencedMap<String, byte[]> files(Program program, JavaOptions java) {
    return switch (this) {
      case GODOT -> GodotTarget.files(program);
      case THREE -> ThreeTarget.files(program);
      case LWJGL -> LwjglTarget.files(program, java.packageName());
      case GLSL -> GlslTarget.files(program);
      case JAVA -> JavaTarget.files(program, java.flavour(), java.packageName());
    };
  }

  /** Its name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
