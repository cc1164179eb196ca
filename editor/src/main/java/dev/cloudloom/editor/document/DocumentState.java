package dev.cloudloom.editor.document;

import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.parse.Parser;
import dev.cloudloom.graph.DefinitionId;
import dev.cloudloom.graph.Point;
import dev.cloudloom.graph.edit.RelativePaths;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that undo brings back.
 *
 * @param folder what the text's imports and textures are relative to
 * @param trail the way to the definition being viewed, which is last
 * @param places where nodes were last shown, which matters for those that no layout lists
 */
record DocumentState(
    String text,
    Path folder,
    List<Breadcrumb> trail,
    Map<DefinitionId, Map<String, Point>> places,
    Selection selection,
    PresetChoice presets) {
  DocumentState withPlaces(DefinitionId definition, Map<String, Point> corners) {
    Map<DefinitionId, Map<String, Point>> all = new HashMap<>(places);
    all.put(definition, corners);
    return new DocumentState(text, folder, trail, all, selection, presets);
  }

  DocumentState withText(String changed) {
    return new DocumentState(changed, folder, trail, places, selection, presets);
  }

  DocumentState withTrail(List<Breadcrumb> changed) {
    return new DocumentState(text, folder, List.copyOf(changed), places, selection, presets);
  }

  DocumentState withSelection(Selection changed) {
    return new DocumentState(text, folder, trail, places, changed, presets);
  }

  DocumentState withPresets(PresetChoice changed) {
    return new DocumentState(text, folder, trail, places, selection, changed);
  }

  DocumentState withFolder(Path changed) {
    return new DocumentState(text, changed, trail, places, selection, presets);
  }

  /** With paths that lead from another folder to the same files. */
  DocumentState movedTo(Path other) {
    return other.equals(folder)
        ? this
        : withText(RelativePaths.moved(Parser.parse(new Source("", text)).file(), folder, other))
            .withFolder(other);
  }
}
