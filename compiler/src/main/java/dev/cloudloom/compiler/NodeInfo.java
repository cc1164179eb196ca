package dev.cloudloom.compiler;

import java.util.List;

/**
 * One declaration of a node, as a catalogue shows it. A text that was not written is empty.
 *
 * @param category its file's name without the extension
 * @param signature the declaration on one line, from its name to its result
 */
public record NodeInfo(
    String name,
    String category,
    String doc,
    String signature,
    List<Input> inputs,
    List<Output> outputs) {

  /**
   * An input, with each part as it was written.
   *
   * @param type such as {@code field(uv) float}
   * @param range such as {@code in 0..1}
   */
  public record Input(String name, String type, String defaultValue, String range, String doc) {}

  /** An output. A node's only result has an empty name. */
  public record Output(String name, String type, String doc) {}
}
