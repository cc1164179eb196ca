package dev.cloudloom.editor.window;

import atlantafx.base.theme.Styles;
import dev.cloudloom.editor.canvas.Decor;
import dev.cloudloom.editor.code.GeneratedPane;
import dev.cloudloom.editor.code.SourcePane;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.inspector.InspectorPane;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.look.Sight;
import dev.cloudloom.editor.preview.Viewing;
import dev.cloudloom.editor.viewer.NodeDecor;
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
final class Panels implements AutoCloseable {
  private final Document document;
  private final BooleanProperty active = new SimpleBooleanProperty(true);
  private final Viewing viewing;
  private final NodeDecor decor;
  private final PreviewPane preview;
  private final InspectorPane inspector;
  private final List<Runnable> closers = new ArrayList<>();

  Panels(Document document, Look look) {
    this.document = document;
    viewing = new Viewing(document, Platform::runLater);
    preview = new PreviewPane(document, viewing, look, active);
    decor = new NodeDecor(document, viewing, look, Sight.of(preview, active));
    inspector = new InspectorPane(document, viewing, look);
    preview.addTool(costButton());
    closers.addAll(List.of(viewing::close, decor::close, preview::close));
  }

  private ToggleButton costButton() {
    var button = new ToggleButton(null, new FontIcon(Feather.ACTIVITY));
    button.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT, "tool");
    button.setTooltip(new Tooltip("Show each node's share of a pixel's work"));
    button.setAccessibleText("Cost overlay");
    button.setFocusTraversable(false);
    button.selectedProperty().bindBidirectional(decor.showsCosts());
    return button;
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

  Decor decor() {
    return decor;
  }

  /** Whether the document's tab is in front. One that is not draws nothing. */
  void setActive(boolean front) {
    active.set(front);
  }

  /** Items for the View menu. */
  List<MenuItem> viewItems() {
    MenuItem play = Look.item("Play or pause", preview::togglePlaying);
    play.setAccelerator(KeyCombination.valueOf("Shortcut+P"));
    return List.of(
        new SeparatorMenuItem(),
        play,
        toggle("Thumbnails", "Shortcut+Shift+T", decor.showsThumbnails()),
        toggle("Cost overlay", "Shortcut+K", decor.showsCosts()));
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
