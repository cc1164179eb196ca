package dev.cloudloom.editor.document;

import java.util.HashMap;
import java.util.Map;

/**
 * Which preset a document shows.
 *
 * @param shown empty for the defaults
 * @param originals for each working copy, the preset that it was copied from
 */
record PresetChoice(String shown, Map<String, String> originals) {
  static final PresetChoice DEFAULTS = new PresetChoice("", Map.of());

  PresetChoice showing(String preset) {
    return new PresetChoice(preset, originals);
  }

  /** Shows a new working copy of the preset that is shown now. */
  PresetChoice showingCopy(String copy) {
    Map<String, String> all = new HashMap<>(originals);
    all.put(copy, shown);
    return new PresetChoice(copy, all);
  }

  /** Shows a preset that the user has just named, and which is therefore no working copy. */
  PresetChoice showingSaved(String preset) {
    Map<String, String> all = new HashMap<>(originals);
    all.remove(preset);
    return new PresetChoice(preset, all);
  }
}
