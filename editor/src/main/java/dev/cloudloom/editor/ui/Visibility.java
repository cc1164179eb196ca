package dev.cloudloom.editor.ui;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Tells whether a node can be seen, so that one which cannot does no work and holds no texture. */
public final class Visibility {
  private Visibility() {}

  /**
   * True while a node and all its ancestors are visible, in a window that is open and not
   * minimised. The content of a tab that is not in front is invisible.
   */
  public static ObservableValue<Boolean> of(Node node) {
    return node.sceneProperty()
        .flatMap(Scene::windowProperty)
        .flatMap(Visibility::isOpen)
        .flatMap(open -> open ? withAncestors(node) : null)
        .orElse(false);
  }

  private static ObservableValue<Boolean> isOpen(Window window) {
    return window instanceof Stage stage
        ? stage.showingProperty().and(stage.iconifiedProperty().not())
        : window.showingProperty();
  }

  private static ObservableValue<Boolean> withAncestors(Node node) {
    boolean isRoot = node.getScene() != null && node.equals(node.getScene().getRoot());
    return isRoot
        ? node.visibleProperty()
        : node.visibleProperty()
            .flatMap(visible -> visible ? node.parentProperty() : null)
            .flatMap(Visibility::withAncestors);
  }
}
