package dev.cloudloom.editor.document;

import dev.cloudloom.compiler.graph.Definition;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.compiler.graph.edit.Relocating;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.parse.Parser;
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
record State(
    String text,
    Path folder,
    List<Crumb> trail,
    Map<Definition, Map<String, Point>> places,
    Selection selection) {
  State withPlaces(Definition definition, Map<String, Point> corners) {
    Map<Definition, Map<String, Point>> all = new HashMap<>(places);
    all.put(definition, corners);
    return new State(text, folder, trail, all, selection);
  }

  State withText(String changed) {
    return new State(changed, folder, trail, places, selection);
  }

  State withTrail(List<Crumb> changed) {
    return new State(text, folder, List.copyOf(changed), places, selection);
  }

  State withSelection(Selection changed) {
    return new State(text, folder, trail, places, changed);
  }

  State withFolder(Path changed) {
    return new State(text, changed, trail, places, selection);
  }

  /** With paths that lead from another folder to the same files. */
  State movedTo(Path other) {
    return other.equals(folder)
        ? this
        : withText(Relocating.moved(Parser.parse(new Source("", text)).file(), folder, other))
            .withFolder(other);
  }
}
