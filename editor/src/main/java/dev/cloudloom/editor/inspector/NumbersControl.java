package dev.cloudloom.editor.inspector;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.graph.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.HBox;

/** A colour well, or a bar or a tick box for each component. */
final class NumbersControl extends FieldControl {
  private final HBox row = new HBox(4);
  private final List<Consumer<Constant>> parts = new ArrayList<>();
  private final FieldContext context;
  private FieldValue.Numbers shown;

  NumbersControl(FieldValue.Numbers first, FieldContext context) {
    this.context = context;
    shown = first;
    row.setAlignment(Pos.CENTER_LEFT);
    getChildren().add(row);
    if (first.constant().type().color()) {
      var well = new ColorWell(context, color -> context.write(shown.with(color)));
      add(well, well::show);
    } else {
      IntStream.range(0, first.constant().numbers().size()).forEach(this::addComponent);
    }
  }

  private void addComponent(int index) {
    DoubleConsumer change =
        number -> context.write(shown.with(shown.constant().with(index, number)));
    Scalar scalar = shown.constant().type().scalar();
    if (scalar == Scalar.BOOL) {
      var box = new CheckBox();
      box.setOnAction(_ -> change.accept(box.isSelected() ? 1 : 0));
      add(box, constant -> box.setSelected(constant.numbers().get(index) != 0));
    } else {
      var bar = new NumberBar(new NumberScale(scalar, shown.range()), context, change);
      add(bar, constant -> bar.show(constant, index));
    }
  }

  private void add(Node node, Consumer<Constant> show) {
    row.getChildren().add(node);
    parts.add(show);
  }

  @Override
  void show(FieldValue content) {
    shown = (FieldValue.Numbers) content;
    parts.forEach(part -> part.accept(shown.constant()));
  }
}
