package dev.cloudloom.samples.engines;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Preset;
import dev.cloudloom.compiler.program.Program;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One picture to ask of an engine. The export is made from the program alone; the engine then
 * applies the preset by the export's own means.
 *
 * @param name unique in its batch, and fit for a file name
 * @param preset null for the defaults
 * @param regions each is judged by itself, so that a small one cannot hide among the rest
 */
public record Shot(
    String name,
    Program program,
    @Nullable Preset preset,
    int width,
    int height,
    Staging staging,
    List<Region> regions) {

  /** Not 0, and not on a step of any whole frame rate up to 60. */
  public static final float TIME = 2.547f;

  /** A named rectangle of pixels. */
  public record Region(String name, int left, int top, int width, int height) {}

  /** A program's preview with its defaults, judged as a whole. */
  public static Shot of(String name, Program program, int width, int height) {
    List<Region> whole = List.of(new Region("the picture", 0, 0, width, height));
    return new Shot(name, program, null, width, height, new Staging.Preview(), whole);
  }

  public Shot staged(Staging staging) {
    return new Shot(name, program, preset, width, height, staging, regions);
  }

  public Shot judgedIn(List<Region> regions) {
    return new Shot(name, program, preset, width, height, staging, regions);
  }

  /** This shot, then one for each of the program's presets. */
  public List<Shot> andPresets() {
    List<Shot> shots = new ArrayList<>(List.of(this));
    for (Preset each : program.presets()) {
      shots.add(new Shot(name + "." + each.name(), program, each, width, height, staging, regions));
    }
    return shots;
  }

  public Frame frame() {
    Frame frame = Frame.of(program).withSize(width, height).withTime(TIME);
    return preset == null ? frame : frame.with(preset.settings());
  }
}
