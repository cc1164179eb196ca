package dev.cloudloom.editor.document;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.LineEdits;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.edit.Draft;
import dev.cloudloom.graph.edit.PortEdits;
import dev.cloudloom.graph.edit.PresetEdits;
import dev.cloudloom.graph.edit.ValueBlock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the preset that a document shows, and edits its values and presets.
 *
 * <p>A preset changes only when it is saved. The first change to a parameter while {@code warm} is
 * shown adds a <i>working copy</i>, {@code warm_edited}, and shows that instead. The copy is an
 * ordinary preset in the text, so undo, saving the file and crash recovery all keep it.
 */
public final class PresetEditor {
  private static final String CHANGE_VALUE = "Change value";

  private final Document document;

  PresetEditor(Document document) {
    this.document = document;
  }

  public List<String> names() {
    return PresetEdits.names(document.root());
  }

  private Optional<String> existing(@Nullable String preset) {
    return Optional.ofNullable(preset).filter(names()::contains);
  }

  /** The preset that the preview, the canvas and the inspector show; empty for the defaults. */
  public String shown() {
    return existing(document.presetChoice().shown()).orElse("");
  }

  /** If the shown preset is a working copy, the preset that it was copied from. */
  public Optional<String> original() {
    return existing(document.presetChoice().originals().get(shown()));
  }

  public void show(String preset) {
    document.choose(document.presetChoice().showing(preset));
  }

  /** What the shown preset lists, by parameter. */
  public Map<String, Expression> values() {
    return ValueBlock.preset(shown()).values(document.root());
  }

  /** A node as it is shown: a parameter holds the shown preset's value in place of its default. */
  public GraphNode asShown(GraphNode node) {
    Expression value = isSetByPresets(node) ? values().get(node.name()) : null;
    return value == null ? node : node.holding(value);
  }

  private static boolean isSetByPresets(GraphNode node) {
    return node.origin().member() instanceof Member.Parameter parameter
        && parameter.kind() != Member.Parameter.Kind.OPTION;
  }

  /**
   * Changes the value that an input shows. Every control on the canvas and in the inspector does so
   * through this.
   *
   * @param node of the definition being viewed, or a parameter of the graph
   * @param text an expression, or empty to go back to the default
   * @return false if it was refused
   */
  public boolean setValue(GraphNode node, String port, String text) {
    if (isSetByPresets(node) && !shown().isEmpty()) {
      return setInWorkingCopy(node.name(), text);
    }
    Span span = node.origin().span();
    String indented =
        LineEdits.indented(text, LineEdits.indent(span.source().text(), span.start()));
    Consumer<Draft> edit = draft -> PortEdits.set(draft, new Pin(node.id(), port), indented);
    return node.kind() == GraphNode.Kind.PARAMETER
        ? document.editRoot(CHANGE_VALUE, edit)
        : document.edit(CHANGE_VALUE, edit);
  }

  private boolean setInWorkingCopy(String parameter, String text) {
    String before = shown();
    boolean hasCopy = original().isPresent();
    boolean done =
        document.editPresets(
            CHANGE_VALUE,
            (draft, choice) -> {
              PresetChoice next =
                  hasCopy
                      ? choice
                      : choice.showingCopy(PresetEdits.copy(draft, before, before + "_edited"));
              ValueBlock.preset(next.shown()).set(draft, Map.of(parameter, text));
              return next;
            });
    if (done && !hasCopy) {
      document.tell("Your changes go into `" + shown() + "`, until you save them in the inspector");
    }
    return done;
  }

  /** Saves the shown values as a new preset, which takes the place of a working copy. */
  public boolean saveAs(String typed) {
    String from = shown();
    boolean isCopy = original().isPresent();
    return document.editPresets(
        "Save preset",
        (draft, choice) -> {
          String name = PresetEdits.save(draft, typed, from);
          if (isCopy) {
            PresetEdits.remove(draft, from);
          }
          return choice.showingSaved(name);
        });
  }

  /** Saves the shown working copy into its original. */
  public void saveChanges() {
    String copy = shown();
    String original = original().orElseThrow();
    document.editPresets(
        "Save preset",
        (draft, choice) -> {
          PresetEdits.overwrite(draft, original, copy);
          PresetEdits.remove(draft, copy);
          return choice.showing(original);
        });
  }

  public boolean rename(String typed) {
    String old = shown();
    return document.editPresets(
        "Rename preset",
        (draft, choice) -> choice.showingSaved(PresetEdits.rename(draft, old, typed)));
  }

  /** Deletes the shown preset. After a working copy, its original is shown. */
  public void delete() {
    String preset = shown();
    String next = original().orElse("");
    document.editPresets(
        "Delete preset",
        (draft, choice) -> {
          PresetEdits.remove(draft, preset);
          return choice.showing(next);
        });
  }

  public void makeDefaults() {
    String preset = shown();
    document.editRoot("Make preset the defaults", draft -> PresetEdits.makeDefaults(draft, preset));
  }
}
