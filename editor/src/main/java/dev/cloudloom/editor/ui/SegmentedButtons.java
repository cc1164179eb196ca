package dev.cloudloom.editor.ui;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;

/** A row of buttons, of which one is always chosen. */
public final class SegmentedButtons<T> extends HBox {
  private final ObjectProperty<T> chosen;

  public SegmentedButtons(List<T> choices, T first, Function<T, String> title) {
    chosen = new SimpleObjectProperty<>(first);
    var group = new ToggleGroup();
    for (int i = 0; i < choices.size(); i++) {
      T choice = choices.get(i);
      var button = new ToggleButton(title.apply(choice));
      button
          .getStyleClass()
          .add(
              i == 0
                  ? Styles.LEFT_PILL
                  : i == choices.size() - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL);
      button.setMinWidth(USE_PREF_SIZE);
      button.setToggleGroup(group);
      button.setSelected(choice.equals(first));
      button.setOnAction(
          _ -> {
            button.setSelected(true);
            chosen.set(choice);
          });
      getChildren().add(button);
    }
    setAlignment(Pos.CENTER_LEFT);
    getStyleClass().add("pills");
  }

  public ObservableValue<T> chosen() {
    return chosen;
  }
}
