package dev.cloudloom.editor.window;

import dev.cloudloom.compiler.graph.Pin;
import dev.cloudloom.editor.canvas.Decor;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.look.Look;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.image.Image;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The panes that show one document beside its graph. */
final class Panels implements Decor, AutoCloseable {
  private final Document document;

  Panels(Document document, Look look) {
    this.document = document;
  }

  /** The top of the right column. */
  Region preview() {
    return new StackPane(new Label("Preview"));
  }

  /** The bottom of the right column. */
  Region inspector() {
    return new StackPane(new Label("Inspector"));
  }

  /** A tab of the drawer under the graph. It is asked for when it is first opened. */
  Region source() {
    return new StackPane(new Label(document.text()));
  }

  /** The same. */
  Region generated() {
    return new StackPane(new Label("Generated code"));
  }

  Decor decor() {
    return this;
  }

  /** Whether the document's tab is in front. One that is not should draw nothing. */
  void setActive(boolean active) {}

  /** Items for the View menu. */
  List<MenuItem> viewItems() {
    return List.of();
  }

  @Override
  public @Nullable Image thumbnail(String id) {
    return null;
  }

  @Override
  public @Nullable Badge badge(String id) {
    return null;
  }

  @Override
  public void visible(List<String> ids) {}

  @Override
  public void onChange(Runnable redraw) {}

  @Override
  public @Nullable Pin previewed() {
    return null;
  }

  @Override
  public void preview(@Nullable Pin output) {}

  @Override
  public void close() {}
}
