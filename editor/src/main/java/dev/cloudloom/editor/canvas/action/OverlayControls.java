package dev.cloudloom.editor.canvas.action;

import atlantafx.base.theme.Styles;
import dev.cloudloom.editor.search.NodeSearch;
import dev.cloudloom.editor.search.SearchBox;
import dev.cloudloom.editor.search.SearchItem;
import dev.cloudloom.editor.ui.CanvasFont;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.graph.Box;
import dev.cloudloom.graph.Point;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** The real controls over the canvas. At most one is open, besides a hint. */
public final class OverlayControls extends Pane {
  private final GraphCanvas view;
  private final Node focusHome;
  private final Label hint = Widgets.label("", "hint");
  private Runnable closer = () -> {};
  private boolean discarding;

  /**
   * @param focusHome gets the keys back when a control closes
   */
  public OverlayControls(GraphCanvas view, Node focusHome) {
    this.view = view;
    this.focusHome = focusHome;
    setPickOnBounds(false);
    hint.setWrapText(true);
    hint.setMaxWidth(340);
    hint.setMouseTransparent(true);
    hint.setVisible(false);
    getChildren().add(hint);
  }

  /** Closes whatever is open. Typed text is kept. */
  public void close() {
    Runnable closing = closer;
    closer = () -> {};
    focusHome.requestFocus();
    closing.run();
    hideHint();
  }

  /** Closes whatever is open, and forgets what was typed. */
  public void discard() {
    discarding = true;
    dismiss();
    discarding = false;
  }

  private void dismiss() {
    Runnable closing = closer;
    closer = () -> {};
    closing.run();
  }

  public boolean isOpen() {
    return getChildren().size() > 1;
  }

  public void hint(String text, boolean refusal, double x, double y) {
    hint.setText(text);
    hint.setVisible(!text.isEmpty() && !isOpen());
    hint.pseudoClassStateChanged(Styles.STATE_DANGER, refusal);
    place(hint, x + 14, y + 20);
  }

  public void hideHint() {
    hint.setVisible(false);
  }

  /** Shows a control at a point of the view, or as near as fits, until something closes it. */
  public void open(Region control, double x, double y, Runnable onClose) {
    close();
    getChildren().add(control);
    control.setMaxHeight(getHeight() - 8);
    place(control, x, y);
    closer =
        () -> {
          getChildren().remove(control);
          view.redraw();
          onClose.run();
        };
    view.redraw();
    control
        .focusWithinProperty()
        .addListener(
            (_, _, focused) -> {
              if (!focused
                  && getScene() != null
                  && getScene().getWindow().isFocused()
                  && getChildren().contains(control)) {
                dismiss();
              }
            });
  }

  private void place(Region control, double x, double y) {
    control.applyCss();
    control.autosize();
    control.relocate(
        Math.rint(Math.max(4, Math.min(x, getWidth() - control.getWidth() - 4))),
        Math.rint(Math.max(4, Math.min(y, getHeight() - control.getHeight() - 4))));
  }

  /** Opens a search at a point of the layout. */
  void search(NodeSearch search, String prompt, Point at, Consumer<SearchItem> choose) {
    var box =
        new SearchBox(
            search,
            prompt,
            view.colors(),
            item -> {
              close();
              item.ifPresent(choose);
            });
    Point screen = view.camera().toScreen(at);
    open(box, screen.x(), screen.y() - 20, box::close);
    box.start();
  }

  public void menu(List<MenuItem> items, MouseEvent at) {
    close();
    var menu = new ContextMenu(items.toArray(MenuItem[]::new));
    closer = menu::hide;
    menu.show(focusHome, at.getScreenX(), at.getScreenY());
  }

  void ask(Box place, String text, String prompt, Predicate<String> commit) {
    ask(place, text, prompt, commit, () -> {});
  }

  /**
   * Asks for a line of text over part of the layout. Enter keeps it and Escape does not.
   *
   * @param commit says whether the text was taken; if not, it stays to be corrected
   * @param next what Tab goes on to
   */
  void ask(Box place, String text, String prompt, Predicate<String> commit, Runnable next) {
    Box box = view.camera().toScreen(place);
    var field = new TextField(text);
    field.setPromptText(prompt);
    field.getStyleClass().add("inline-editor");
    field
        .prefWidthProperty()
        .bind(
            field
                .textProperty()
                .map(
                    typed ->
                        Math.clamp(
                            CanvasFont.BODY.width(typed) * 1.1 + 30,
                            Math.min(box.width(), 520),
                            520)));
    var settled = new AtomicBoolean();
    BooleanSupplier taken =
        () ->
            settled.get()
                || discarding
                || field.getText().equals(text)
                || commit.test(field.getText());
    field.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ESCAPE
              || key.getCode() == KeyCode.ENTER
              || key.getCode() == KeyCode.TAB) {
            key.consume();
            settled.set(key.getCode() == KeyCode.ESCAPE || taken.getAsBoolean());
            field.pseudoClassStateChanged(Styles.STATE_DANGER, true);
            if (settled.get()) {
              close();
              if (key.getCode() == KeyCode.TAB) {
                next.run();
              }
            }
          }
        });
    open(field, box.x(), box.centre().y() - 12, () -> settled.set(taken.getAsBoolean()));
    Widgets.startTyping(field);
  }
}
