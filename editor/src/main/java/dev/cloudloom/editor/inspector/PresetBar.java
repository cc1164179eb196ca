package dev.cloudloom.editor.inspector;

import static java.util.Objects.requireNonNull;

import atlantafx.base.controls.Spacer;
import dev.cloudloom.compiler.graph.edit.Draft;
import dev.cloudloom.compiler.graph.edit.Presets;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.preview.Viewing;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Switches, saves, renames and removes presets. */
final class PresetBar extends HBox {
  private static final String DEFAULTS = "Default values";

  private final Document document;
  private final Viewing viewing;
  private final MenuButton chooser;
  private final TextField name = new TextField();

  PresetBar(Document document, Viewing viewing) {
    this.document = document;
    this.viewing = viewing;
    chooser =
        Look.menu(
            Feather.BOOKMARK,
            "The preset that is shown, and that the controls change",
            () ->
                Stream.concat(Stream.of(""), Presets.names(document.root()).stream())
                    .map(
                        preset ->
                            Look.choice(
                                preset.isEmpty() ? DEFAULTS : preset,
                                preset.equals(viewing.preset()),
                                () -> viewing.setPreset(preset)))
                    .toList());
    chooser.setId("presets");
    chooser.getStyleClass().setAll("menu-button", "presets");
    chooser.setMnemonicParsing(false);
    chooser.setMinWidth(60);
    name.setPromptText("Name the preset, then Enter");
    name.setVisible(false);
    name.focusedProperty().subscribe((_, focused) -> name.setVisible(focused));
    name.setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ESCAPE) {
            name.setVisible(false);
          }
        });
    name.managedProperty().bind(name.visibleProperty());
    chooser.visibleProperty().bind(name.visibleProperty().not());
    chooser.managedProperty().bind(chooser.visibleProperty());
    Label title = Look.label("Inspector", "title");
    title.setMinWidth(USE_PREF_SIZE);
    getStyleClass().addAll("graph-bar", "pane-bar");
    getChildren()
        .addAll(
            title,
            new Spacer(),
            chooser,
            name,
            Look.button(
                Feather.PLUS,
                "Save these values as a preset",
                () ->
                    ask(
                        "",
                        "Save preset",
                        (draft, typed) -> Presets.save(draft, typed, viewing.preset()))),
            Look.menu(Feather.MORE_VERTICAL, "More for this preset", this::more));
  }

  void update() {
    chooser.setText(viewing.preset().isEmpty() ? DEFAULTS : viewing.preset());
    setDisable(!document.root().exists());
  }

  private List<MenuItem> more() {
    String preset = viewing.preset();
    List<MenuItem> items =
        List.of(
            Look.item(
                "Rename…",
                () ->
                    ask(
                        preset,
                        "Rename preset",
                        (draft, typed) -> Presets.rename(draft, preset, typed))),
            Look.item(
                "Make these the default values",
                () -> document.editRoot("Adopt preset", draft -> Presets.adopt(draft, preset))),
            Look.item(
                "Delete",
                () -> document.editRoot("Delete preset", draft -> Presets.remove(draft, preset))));
    items.forEach(item -> item.setDisable(preset.isEmpty()));
    return items;
  }

  /** Asks for a name, makes an edit with it, and shows the preset that the edit names. */
  private void ask(String start, String label, BiFunction<Draft, String, String> edit) {
    name.setText(start);
    name.setVisible(true);
    Look.startTyping(name);
    name.setOnAction(
        _ -> {
          var made = new AtomicReference<>("");
          if (document.editRoot(label, draft -> made.set(edit.apply(draft, name.getText())))) {
            name.setVisible(false);
            viewing.setPreset(requireNonNull(made.get()));
          }
        });
  }
}
