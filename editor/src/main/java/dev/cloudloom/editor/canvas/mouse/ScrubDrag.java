package dev.cloudloom.editor.canvas.mouse;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.editor.canvas.action.GraphCanvas;
import dev.cloudloom.editor.canvas.model.NodeCard;
import dev.cloudloom.editor.canvas.model.ValueCell;
import dev.cloudloom.editor.document.Gesture;
import dev.cloudloom.graph.Constant;
import java.math.BigDecimal;
import java.math.RoundingMode;
import javafx.scene.input.MouseEvent;

/** Changes a number by dragging sideways, ten times more finely with Shift. A click types it. */
final class ScrubDrag implements Drag {
  /** How far the mouse goes to cross a slider's range. */
  private static final double SPAN = 220;

  private final GraphCanvas view;
  private final NodeCard card;
  private final ValueCell cell;
  private final double perPixel;
  private final Gesture gesture;
  private double number;
  private double lastX;

  ScrubDrag(GraphCanvas view, MouseEvent press, NodeCard card, ValueCell cell) {
    this.view = view;
    this.card = card;
    this.cell = cell;
    lastX = press.getX();
    number = cell.constant() == null ? 0 : cell.constant().numbers().get(cell.component());
    double open =
        isWhole()
            ? 0.1
            : number == 0 ? 0.01 : Math.pow(10, Math.floor(Math.log10(Math.abs(number) * 2))) / 100;
    perPixel = cell.range().map(range -> (range.high() - range.low()) / SPAN).orElse(open);
    gesture = new Gesture(view.document());
  }

  private boolean isWhole() {
    return cell.constant() != null && cell.constant().type().scalar() != Scalar.FLOAT;
  }

  @Override
  public void move(MouseEvent event) {
    Constant constant = cell.constant();
    if (constant == null || !cell.isNumber()) {
      return;
    }
    double step = perPixel / (event.isShiftDown() ? 10 : 1);
    double before = number;
    number += (event.getX() - lastX) * step;
    lastX = event.getX();
    // A number that was typed beyond a slider's end may stay there.
    cell.range()
        .ifPresent(
            range ->
                number =
                    Math.clamp(
                        number, Math.min(range.low(), before), Math.max(range.high(), before)));
    number = constant.type().scalar() == Scalar.UINT ? Math.max(0, number) : number;
    int digits = isWhole() ? 0 : (int) Math.ceil(-Math.log10(step));
    double rounded =
        BigDecimal.valueOf(number).setScale(digits, RoundingMode.HALF_UP).doubleValue();
    double held =
        cell.range()
            .filter(Parameter.Range::binding)
            .map(range -> Math.clamp(rounded, range.low(), range.high()))
            .orElse(rounded);
    gesture.perform(() -> view.values().set(card, cell, constant.with(cell.component(), held)));
  }

  @Override
  public void drop(MouseEvent event, boolean moved) {
    gesture.end();
    if (!moved || !cell.isNumber()) {
      view.values().open(card, cell);
    }
  }

  @Override
  public void cancel() {
    gesture.cancel();
  }
}
