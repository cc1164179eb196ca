package dev.cloudloom.editor.window;

import atlantafx.base.theme.Styles;
import dev.cloudloom.editor.canvas.NodeDecorations;
import dev.cloudloom.editor.code.GeneratedPane;
import dev.cloudloom.editor.code.SourcePane;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.inspector.InspectorPane;
import dev.cloudloom.editor.preview.ViewSettings;
import dev.cloudloom.editor.ui.EditorTheme;
import dev.cloudloom.editor.ui.Visibility;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.editor.viewer.PreviewDecorations;
import dev.cloudloom.editor.viewer.PreviewPane;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The panes that show one document beside its graph. */
final class DocumentPanes implements AutoCloseable {
  private final Document document;
  private final BooleanProperty active = new SimpleBooleanProperty(true);
  private final BooleanProperty large = new SimpleBooleanProperty();
  private final ViewSettings viewSettings;
  private final PreviewDecorations decorations;
  private final PreviewPane preview;
  private final InspectorPane inspector;
  private final List<Runnable> closers = new ArrayList<>();

  DocumentPanes(Document document, EditorTheme theme) {
    this.document = document;
    viewSettings = new ViewSettings(document, Platform::runLater);
    preview = new PreviewPane(document, viewSettings, theme, active);
    decorations =
        new PreviewDecorations(document, viewSettings, theme, Visibility.of(preview, active));
    inspector = new InspectorPane(document, viewSettings, theme);
    preview.addTool(
        tool(Feather.MAXIMIZE_2, "Large preview", "Give the preview most of the window", large));
    preview.addTool(
        tool(
            Feather.ACTIVITY,
            "Cost overlay",
            "Show each node's share of a pixel's work",
            decorations.showsCosts()));
    closers.addAll(List.of(viewSettings::close, decorations::close, preview::close));
  }

  private static ToggleButton tool(Feather icon, String title, String tip, BooleanProperty on) {
    var button = new ToggleButton(null, new FontIcon(icon));
    button.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT, "tool");
    button.setTooltip(new Tooltip(tip));
    button.setAccessibleText(title);
    button.setFocusTraversable(false);
    button.selectedProperty().bindBidirectional(on);
    return button;
  }

  /** Whether the preview is to have most of the window. */
  BooleanProperty large() {
    return large;
  }

  /** The top of the right column. */
  PreviewPane preview() {
    return preview;
  }

  /** The bottom of the right column. */
  Region inspector() {
    return inspector;
  }

  /** A tab of the drawer under the graph. It is asked for when it is first opened. */
  Region source() {
    var pane = new SourcePane(document, active);
    closers.add(pane::close);
    return pane;
  }

  /** The same. */
  Region generated() {
    var pane = new GeneratedPane(document, active);
    closers.add(pane::close);
    return pane;
  }

  ViewSettings viewSettings() {
    return viewSettings;
  }

  NodeDecorations decorations() {
    return decorations;
  }

  /** Whether the document's tab is in front. One that is not draws nothing. */
  void setActive(boolean front) {
    active.set(front);
  }

  /** Items for the View menu. */
  List<MenuItem> viewItems() {
    MenuItem play = Widgets.item("Play or pause", preview::togglePlaying);
    play.setAccelerator(KeyCombination.valueOf("Shortcut+P"));
    return List.of(
        new SeparatorMenuItem(),
        play,
        toggle("Large preview", "Shortcut+L", large),
        toggle("Thumbnails", "Shortcut+Shift+T", decorations.showsThumbnails()),
        toggle("Cost overlay", "Shortcut+K", decorations.showsCosts()));
  }

  private static MenuItem toggle(String title, String keys, BooleanProperty property) {
    var item = new CheckMenuItem(title);
    item.setAccelerator(KeyCombination.valueOf(keys));
    item.selectedProperty().bindBidirectional(property);
    return item;
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
  }
}
