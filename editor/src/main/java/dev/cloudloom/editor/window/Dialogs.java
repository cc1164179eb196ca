package dev.cloudloom.editor.window;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Modal dialogs, one at a time, drawn over the rest of the window. */
final class Dialogs extends StackPane {
  /** Gets the focus back afterwards. */
  private @Nullable Node focused;

  private @Nullable Node firstFocus;

  /**
   * A button.
   *
   * @param action may throw {@code InputException}, which is shown and leaves the dialog open
   */
  record Answer(String title, String style, Runnable action) {
    static Answer main(String title, Runnable action) {
      return new Answer(title, Styles.ACCENT, action);
    }

    static Answer risky(String title, Runnable action) {
      return new Answer(title, Styles.DANGER, action);
    }
  }

  Dialogs() {
    getStyleClass().add("scrim");
    // From the top, so that a dialog does not move under the mouse when it grows.
    setAlignment(Pos.TOP_CENTER);
    setVisible(false);
  }

  /** Enter gives the last answer, unless that is risky, and Escape cancels. */
  void ask(String title, Node body, Answer... answers) {
    Label problem = Widgets.label("", Styles.DANGER);
    problem.setWrapText(true);
    problem.managedProperty().bind(problem.textProperty().isNotEmpty());
    var cancel = new Button(answers.length == 0 ? "Close" : "Cancel");
    cancel.getStyleClass().add("cancel");
    cancel.setOnAction(_ -> close());
    var buttons = new HBox(8, new Spacer(), cancel);
    var card = new VBox(14, Widgets.label(title, Styles.TITLE_4), body, problem, buttons);
    card.getStyleClass().add("question");
    card.setMaxSize(620, USE_PREF_SIZE);
    Button preferred = cancel;
    for (Answer answer : answers) {
      var button = new Button(answer.title);
      button.getStyleClass().add(answer.style);
      button.setOnAction(
          _ -> {
            try {
              answer.action.run();
              if (getChildren().contains(card)) {
                close();
              }
            } catch (InputException | InvalidPathException e) {
              problem.setText(Widgets.sentence(String.valueOf(e.getMessage())));
            }
          });
      buttons.getChildren().add(button);
      preferred = answer.style.equals(Styles.ACCENT) ? button : cancel;
    }
    Button enter = preferred;
    card.addEventHandler(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ESCAPE) {
            close();
          }
        });
    // A pill or a tick box that was last clicked would otherwise take Enter for itself.
    card.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ENTER
              && !(key.getTarget() instanceof Button || key.getTarget() instanceof TextArea)) {
            key.consume();
            enter.fire();
          }
        });
    if (!isVisible()) {
      focused = getScene().getFocusOwner();
    }
    getChildren().setAll(card);
    setVisible(true);
    card.applyCss();
    firstFocus = Objects.<Node>requireNonNullElse(body.lookup(".text-field"), enter);
    focus();
  }

  /** Gives the keys to the open dialog. */
  void focus() {
    if (firstFocus != null) {
      firstFocus.requestFocus();
    }
  }

  void ask(String title, String text, Answer... answers) {
    Label body = Widgets.label(text);
    body.setWrapText(true);
    ask(title, body, answers);
  }

  /** Says what was refused, and where. */
  void ask(String title, InputException refusal, Answer... answers) {
    Diagnostic first = refusal.diagnostics().getFirst();
    Span span = first.span();
    ask(
        title,
        span == null
            ? Widgets.sentence(first.message())
            : "In "
                + span.source().name()
                + ", line "
                + span.line()
                + ": "
                + Widgets.quoted(first.message()),
        answers);
  }

  void askToReplace(Path file, Runnable replace) {
    ask(
        "Replace " + file.getFileName() + "?",
        "There is already a file of that name in " + file.getParent() + ".",
        Answer.risky("Replace", replace));
  }

  /** Shows work in progress until it is withdrawn. Leaving it stops the work. */
  void await(String title, Node progress, Runnable stop) {
    ask(title, progress);
    ((Button) lookup(".cancel")).setText("Stop");
    progress.sceneProperty().subscribe((_, _) -> stop.run());
  }

  /** Closes the dialog that has this body, if it is still open. */
  void withdraw(Node body) {
    if (body.getScene() != null) {
      close();
    }
  }

  private void close() {
    getChildren().clear();
    setVisible(false);
    if (focused != null) {
      focused.requestFocus();
    }
    focused = null;
    firstFocus = null;
  }

  /** Lines up controls beside their names. A row goes while its control is not visible. */
  static GridPane form(List<Map.Entry<String, Node>> rows) {
    var grid = new GridPane(14, 0);
    grid.getStyleClass().add("form");
    for (Map.Entry<String, Node> row : rows) {
      Node control = row.getValue();
      Label name = Widgets.label(row.getKey(), "dim");
      name.setMinWidth(USE_PREF_SIZE);
      name.visibleProperty().bind(control.visibleProperty());
      for (Node cell : List.of(name, control)) {
        cell.managedProperty().bind(control.visibleProperty());
        GridPane.setMargin(cell, new Insets(5, 0, 5, 0));
      }
      GridPane.setHgrow(control, Priority.ALWAYS);
      grid.addRow(rows.indexOf(row), name, control);
    }
    return grid;
  }

  /** A field with a button beside it that fills it in from the system's chooser. */
  static HBox browsable(TextField field, Supplier<@Nullable File> choose) {
    var browse = new Button("Browse…");
    browse.setOnAction(
        _ -> {
          File chosen = choose.get();
          if (chosen != null) {
            field.setText(chosen.toString());
          }
        });
    HBox.setHgrow(field, Priority.ALWAYS);
    return new HBox(8, field, browse);
  }
}
