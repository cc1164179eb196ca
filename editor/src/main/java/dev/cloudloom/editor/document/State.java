package dev.cloudloom.editor.document;

import dev.cloudloom.compiler.graph.Definition;
import dev.cloudloom.compiler.graph.Point;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that undo brings back.
 *
 * @param trail the way to the definition being viewed, which is last
 * @param places where nodes were last shown, which matters for those that no layout lists
 */
record State(
    String text,
    List<Crumb> trail,
    Map<Definition, Map<String, Point>> places,
    Selection selection) {
  State withPlaces(Definition definition, Map<String, Point> corners) {
    Map<Definition, Map<String, Point>> all = new HashMap<>(places);
    all.put(definition, corners);
    return new State(text, trail, all, selection);
  }

  State withText(String changed) {
    return new State(changed, trail, places, selection);
  }

  State withTrail(List<Crumb> changed) {
    return new State(text, List.copyOf(changed), places, selection);
  }

  State withSelection(Selection changed) {
    return new State(text, trail, places, changed);
  }
}
