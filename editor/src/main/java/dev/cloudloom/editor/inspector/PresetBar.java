package dev.cloudloom.editor.inspector;

import static java.util.Objects.requireNonNull;

import atlantafx.base.controls.Spacer;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.preview.ViewSettings;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.graph.edit.Draft;
import dev.cloudloom.graph.edit.PresetEdits;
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
  private final ViewSettings viewSettings;
  private final MenuButton chooser;
  private final TextField name = new TextField();

  PresetBar(Document document, ViewSettings viewSettings) {
    this.document = document;
    this.viewSettings = viewSettings;
    chooser =
        Widgets.menu(
            Feather.BOOKMARK,
            "The preset that is shown, and that the controls change",
            () ->
                Stream.concat(Stream.of(""), PresetEdits.names(document.root()).stream())
                    .map(
                        preset ->
                            Widgets.choice(
                                preset.isEmpty() ? DEFAULTS : preset,
                                preset.equals(viewSettings.preset()),
                                () -> viewSettings.setPreset(preset)))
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
    Label title = Widgets.label("Inspector", "title");
    title.setMinWidth(USE_PREF_SIZE);
    getStyleClass().addAll("graph-bar", "pane-bar");
    getChildren()
        .addAll(
            title,
            new Spacer(),
            chooser,
            name,
            Widgets.button(
                Feather.PLUS,
                "Save these values as a preset",
                () ->
                    ask(
                        "",
                        "Save preset",
                        (draft, typed) -> PresetEdits.save(draft, typed, viewSettings.preset()))),
            Widgets.menu(Feather.MORE_VERTICAL, "More for this preset", this::more));
  }

  void update() {
    chooser.setText(viewSettings.preset().isEmpty() ? DEFAULTS : viewSettings.preset());
    setDisable(!document.root().exists());
  }

  private List<MenuItem> more() {
    String preset = viewSettings.preset();
    List<MenuItem> items =
        List.of(
            Widgets.item(
                "Rename…",
                () ->
                    ask(
                        preset,
                        "Rename preset",
                        (draft, typed) -> PresetEdits.rename(draft, preset, typed))),
            Widgets.item(
                "Make these the default values",
                () -> document.editRoot("Adopt preset", draft -> PresetEdits.adopt(draft, preset))),
            Widgets.item(
                "Delete",
                () ->
                    document.editRoot(
                        "Delete preset", draft -> PresetEdits.remove(draft, preset))));
    items.forEach(item -> item.setDisable(preset.isEmpty()));
    return items;
  }

  /** Asks for a name, makes an edit with it, and shows the preset that the edit names. */
  private void ask(String start, String label, BiFunction<Draft, String, String> edit) {
    name.setText(start);
    name.setVisible(true);
    Widgets.startTyping(name);
    name.setOnAction(
        _ -> {
          var made = new AtomicReference<>("");
          if (document.editRoot(label, draft -> made.set(edit.apply(draft, name.getText())))) {
            name.setVisible(false);
            viewSettings.setPreset(requireNonNull(made.get()));
          }
        });
  }
}
