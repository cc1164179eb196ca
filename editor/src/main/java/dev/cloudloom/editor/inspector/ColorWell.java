package dev.cloudloom.editor.inspector;

import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.editor.ui.ThemeColors;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.editor.viewer.Backdrop;
import dev.cloudloom.graph.Constant;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Background;
import javafx.scene.layout.BackgroundFill;
import javafx.scene.layout.CornerRadii;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;

/** A colour over checkers with its digits, which opens a picker. */
final class ColorWell extends StackPane {
  private final FieldContext context;
  private final Label digits = Widgets.label("");
  private Constant color = Constant.zero(ValueType.Numeric.COLOR);

  ColorWell(FieldContext context, Consumer<Constant> change) {
    this.context = context;
    getStyleClass().add("color-well");
    getChildren().add(digits);
    HBox.setHgrow(this, Priority.ALWAYS);
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.BUTTON);
    setOnMouseClicked(_ -> context.pickColor(this, color, change));
    setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ENTER) {
            context.pickColor(this, color, change);
          }
        });
  }

  void show(Constant next) {
    color = next;
    Color paint = ThemeColors.paint(next);
    boolean dark = context.theme().dark().get();
    var corners = new CornerRadii(4);
    setBackground(
        new Background(
            new BackgroundFill(Backdrop.CHECKERS.paint(dark), corners, Insets.EMPTY),
            new BackgroundFill(paint, corners, Insets.EMPTY)));
    double light =
        paint.grayscale().getRed() * paint.getOpacity()
            + (dark ? 0.2 : 0.8) * (1 - paint.getOpacity());
    digits.setText(next.text(false));
    digits.pseudoClassStateChanged(PseudoClass.getPseudoClass("on-light"), light > 0.55);
  }
}
