package dev.cloudloom.editor.ui;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.Theme;
import javafx.application.Application;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Scene;

/** The theme, which the whole window follows. */
public final class EditorTheme {
  private final BooleanProperty dark = new SimpleBooleanProperty();

  public EditorTheme(boolean startDark) {
    dark.set(startDark);
  }

  public BooleanProperty dark() {
    return dark;
  }

  /** For what is drawn on a canvas. Controls take theirs from {@code editor.css}. */
  public ThemeColors colors() {
    return dark.get() ? ThemeColors.DARK : ThemeColors.LIGHT;
  }

  /**
   * Runs an action after each change of theme, once a node can be seen. The theme outlives every
   * tab, so it listens only meanwhile and keeps no closed tab in memory.
   */
  public void onChange(Node node, Runnable action) {
    dark.when(Visibility.of(node)).subscribe((_, _) -> action.run());
  }

  /** Styles a scene, now and after each change of theme. */
  public void applyTo(Scene scene) {
    scene
        .getStylesheets()
        .add(requireNonNull(EditorTheme.class.getResource("editor.css")).toExternalForm());
    scene.getRoot().setStyle("-fx-font-family: '" + CanvasFont.SANS + "';");
    dark.subscribe(
        isDark -> {
          Theme primer = isDark ? new PrimerDark() : new PrimerLight();
          Application.setUserAgentStylesheet(primer.getUserAgentStylesheetBSS());
          scene.getRoot().pseudoClassStateChanged(PseudoClass.getPseudoClass("dark"), isDark);
          scene.setFill(colors().canvas());
        });
  }
}
