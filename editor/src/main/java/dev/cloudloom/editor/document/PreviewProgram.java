package dev.cloudloom.editor.document;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.graph.Constant;
import java.util.HashMap;
import java.util.Map;

/**
 * What a preview draws.
 *
 * @param program the same object for as long as only values change. Parameters whose names start
 *     with {@link dev.cloudloom.graph.PreviewSource#PREFIX} stand for numbers on nodes.
 * @param settings one for each of its parameters, as the text has them now
 */
public record PreviewProgram(Program program, Settings settings) {
  /**
   * With some parameters set by name. A value of another type belongs to a program still to come.
   */
  public PreviewProgram with(Map<String, Constant> values) {
    Map<Parameter, Setting> changed = new HashMap<>();
    for (Parameter parameter : program.parameters()) {
      Constant value = values.get(parameter.name());
      if (value != null && value.type().type().equals(parameter.type())) {
        changed.put(parameter, value.literal());
      }
    }
    return new PreviewProgram(program, settings.with(new Settings(changed)));
  }
}
