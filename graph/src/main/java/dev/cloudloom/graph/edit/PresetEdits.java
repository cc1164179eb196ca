package dev.cloudloom.graph.edit;

import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.TextPatch;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.LineEdits;
import dev.cloudloom.graph.SyntaxQueries;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Saves, renames and removes a graph's presets. {@link ValueBlock} changes their values. */
public final class PresetEdits {
  private PresetEdits() {}

  public static List<String> names(GraphModel graph) {
    return SyntaxQueries.only(Member.Preset.class, graph.members()).stream()
        .map(preset -> preset.name().text())
        .toList();
  }

  /**
   * Saves a look as a new preset, and gives its name. It lists every parameter, so it stays as it
   * is when defaults change.
   *
   * @param from the preset that has the look, or empty for the defaults
   */
  public static String save(Draft draft, String typed, String from) {
    String name = free(draft.graph(), typed);
    Map<String, Expression> listed = ValueBlock.preset(from).values(draft.graph());
    Map<String, String> texts = new LinkedHashMap<>();
    for (Member.Parameter parameter : SyntaxQueries.parameters(draft.graph().members())) {
      if (parameter.kind() != Member.Parameter.Kind.OPTION) {
        texts.put(
            parameter.name().text(),
            text(listed.getOrDefault(parameter.name().text(), parameter.defaultValue())));
      }
    }
    ValueBlock.preset(name).set(draft, texts);
    return name;
  }

  /** Adds a preset that lists what another does. Gives its name, which is numbered if taken. */
  public static String copy(Draft draft, String from, String wanted) {
    List<String> taken = names(draft.graph());
    String name = wanted;
    for (int number = 2; taken.contains(name); number++) {
      name = wanted + "_" + number;
    }
    overwrite(draft, name, from);
    return name;
  }

  /** Makes a preset list exactly what another does. Lines that already agree stay as they are. */
  public static void overwrite(Draft draft, String name, String from) {
    Map<String, String> old = texts(draft.graph(), name);
    Map<String, String> changes = texts(draft.graph(), from);
    old.keySet().forEach(parameter -> changes.putIfAbsent(parameter, ""));
    changes.entrySet().removeAll(old.entrySet());
    ValueBlock.preset(name).set(draft, changes);
  }

  private static Map<String, String> texts(GraphModel graph, String preset) {
    Map<String, String> texts = new LinkedHashMap<>();
    ValueBlock.preset(preset).values(graph).forEach((name, value) -> texts.put(name, text(value)));
    return texts;
  }

  /** Gives the new name. */
  public static String rename(Draft draft, String old, String typed) {
    String name = typed.strip().equals(old) ? old : free(draft.graph(), typed);
    TextPatch patch = new TextPatch();
    SyntaxQueries.only(Member.Preset.class, draft.graph().members()).stream()
        .filter(preset -> preset.name().text().equals(old))
        .forEach(preset -> patch.replace(preset.name().span(), name));
    draft.apply(patch);
    return name;
  }

  public static void remove(Draft draft, String name) {
    ValueBlock.preset(name).remove(draft);
  }

  /** Makes what a preset lists the defaults. */
  public static void makeDefaults(Draft draft, String name) {
    AnnotationEdits.rescueComments(draft, defaults(draft.graph(), name));
    TextPatch patch = new TextPatch();
    defaults(draft.graph(), name).forEach(patch::replace);
    draft.apply(patch);
  }

  /** What a preset has in the place of each default. */
  private static Map<Span, String> defaults(GraphModel graph, String name) {
    Map<String, Expression> listed = ValueBlock.preset(name).values(graph);
    Map<Span, String> texts = new HashMap<>();
    for (Member.Parameter parameter : SyntaxQueries.parameters(graph.members())) {
      Expression value = listed.get(parameter.name().text());
      if (value != null) {
        texts.put(
            parameter.defaultValue().span(),
            LineEdits.indented(
                text(value), LineEdits.indent(graph.text(), parameter.span().start())));
      }
    }
    return texts;
  }

  private static String text(Expression value) {
    return LineEdits.dedented(value.span(), value.span().text());
  }

  private static String free(GraphModel graph, String typed) {
    String name = NameEdits.valid(typed);
    if (names(graph).contains(name)) {
      throw new InputException("There is a preset `" + name + "` already; choose another name");
    }
    return name;
  }
}
