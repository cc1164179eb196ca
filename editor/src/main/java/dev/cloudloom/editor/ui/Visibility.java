package dev.cloudloom.editor.ui;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.stage.Stage;

/** Tells whether a pane can be seen, so that one which cannot does no work. */
public final class Visibility {
  private Visibility() {}

  /** True while a node is {@code active} and in a window that is open and not minimised. */
  public static ObservableValue<Boolean> of(Node node, ObservableValue<Boolean> active) {
    return node.sceneProperty()
        .flatMap(Scene::windowProperty)
        .flatMap(
            window ->
                window instanceof Stage stage
                    ? stage.showingProperty().and(stage.iconifiedProperty().not())
                    : window.showingProperty())
        .flatMap(open -> active.map(front -> open && front))
        .orElse(false);
  }
}
