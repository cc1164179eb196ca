package dev.cloudloom.editor.code;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.editor.document.BackgroundWorker;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.Gesture;
import dev.cloudloom.editor.document.Selection;
import dev.cloudloom.editor.ui.Keys;
import dev.cloudloom.editor.ui.Visibility;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.LineEdits;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.util.Duration;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.TwoDimensional;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The file's text. Typing changes the graph, and the caret and the selection follow each other. */
public final class SourcePane extends BorderPane implements AutoCloseable {
  private final Document document;
  private final CodeView view = new CodeView();
  private final CodeArea area = view.area;
  private final BackgroundWorker worker = new BackgroundWorker("highlight", Platform::runLater);
  private final Label problem = Widgets.label("", "problem");
  private final PauseTransition burst = new PauseTransition(Duration.millis(900));
  private final ObservableValue<Boolean> seen;
  private List<Diagnostic> errors = List.of();

  /** Keys that come close together are one step to undo. */
  private Gesture typing;

  /** True while one side is being changed to match the other. */
  private boolean following;

  public SourcePane(Document document) {
    this.document = document;
    seen = Visibility.of(this);
    typing = new Gesture(document);
    setId("source");
    problem.setGraphic(new FontIcon(Feather.ALERT_CIRCLE));
    problem.setMaxWidth(Double.MAX_VALUE);
    getStylesheets().addAll(view.getStylesheets());
    setCenter(view);
    area.plainTextChanges().subscribe(_ -> typed());
    area.caretPositionProperty().addListener((_, _, _) -> Platform.runLater(this::caretMoved));
    area.focusedProperty().subscribe((_, _) -> endBurst());
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::press);

    burst.setOnFinished(_ -> endBurst());
    document.on(Document.Event.TEXT, this::update);
    document.on(Document.Event.ANALYSIS, this::update);
    document.on(Document.Event.SELECTION, () -> markSelection(!area.isFocused()));
    seen.subscribe(
        (_, _) -> {
          update();
          Platform.runLater(
              () -> {
                markSelection(true);
                errors.stream()
                    .limit(1)
                    .forEach(error -> view.reveal(lineOf(requireNonNull(error.span()).start())));
              });
        });
  }

  private void typed() {
    if (!following) {

      burst.playFromStart();
      following = true;
      typing.perform(() -> document.setText("Typing", area.getText()));
      following = false;
    }
  }

  private void endBurst() {
    burst.stop();
    typing.end();
    typing = new Gesture(document);
  }

  private void press(KeyEvent key) {
    KeyCode code = key.getCode();
    if (Keys.isShortcut(key) && (code == KeyCode.Z || code == KeyCode.Y)) {
      endBurst();
      if (code == KeyCode.Y || key.isShiftDown()) {
        document.redo();
      } else {
        document.undo();
      }
    } else if (code == KeyCode.ENTER) {
      String before = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
      area.replaceSelection(
          "\n"
              + LineEdits.indent(before, 0)
              + (before.stripTrailing().matches(".*[({\\[]") ? LineEdits.INDENT : ""));
      area.requestFollowCaret();
    } else if (code == KeyCode.TAB
        && !key.isShortcutDown()
        && !key.isShiftDown()
        && area.getSelection().getLength() == 0) {
      area.replaceSelection(LineEdits.INDENT);
    } else {
      return;
    }
    key.consume();
  }

  private void update() {
    if (!seen.getValue()) {
      return;
    }
    String text = document.text();
    if (!following) {
      following = true;
      view.setText(text);
      following = false;
    }
    // Errors of syntax are known at once, the others once this very text has been analysed.
    errors =
        Stream.concat(
                document.root().syntaxErrors().stream(), document.analysis().diagnostics().stream())
            .filter(
                error ->
                    Optional.ofNullable(error.span())
                        .filter(span -> span.source().text().equals(text))
                        .isPresent())
            .distinct()
            .toList();
    List<Highlighter.Underline> marks =
        errors.stream()
            .map(error -> requireNonNull(error.span()))
            .map(span -> new Highlighter.Underline(span.start(), span.end()))
            .toList();
    view.setRuns(List.of());
    worker.run(
        0,
        () -> {
          List<List<Highlighter.Run>> runs = Highlighter.CLOUD.lines(text, marks);
          return () -> view.setRuns(text.equals(document.text()) ? runs : List.of());
        });
    explain();
    markSelection(false);
  }

  /** Spells out the error nearest to the caret, unless it is the first, as in the status bar. */
  private void explain() {
    int caret = area.getCaretPosition();
    Optional<Diagnostic> nearest =
        errors.stream()
            .min(
                Comparator.comparingInt(
                    error -> Math.abs(requireNonNull(error.span()).start() - caret)))
            .filter(error -> !error.equals(errors.getFirst()));
    setBottom(nearest.isPresent() ? problem : null);
    nearest.ifPresent(
        error -> {
          Span span = requireNonNull(error.span());
          problem.setText("Line " + span.line() + ": " + Widgets.sentence(error.message()));
          problem.setOnMouseClicked(
              _ -> {
                area.moveTo(Math.min(span.start(), area.getLength()));
                area.requestFollowCaret();
                area.requestFocus();
              });
        });
  }

  private void caretMoved() {
    explain();
    if (area.isFocused() && !document.isReadOnly()) {
      int caret = area.getCaretPosition();
      GraphModel graph = document.graph();
      graph
          .nodeAt(caret)
          .or(() -> graph.nodeAt(caret - 1))
          .ifPresent(node -> document.select(Selection.of(List.of(node.id()))));
    }
  }

  private void markSelection(boolean reveal) {
    if (!seen.getValue()) {
      return;
    }
    NavigableSet<Integer> lines = new TreeSet<>();
    for (String id : document.isReadOnly() ? List.<String>of() : document.selection().nodes()) {
      Span span = document.graph().node(id).origin().span();
      IntStream.rangeClosed(lineOf(span.start()), lineOf(span.end())).forEach(lines::add);
    }
    view.mark(lines);
    if (reveal && !lines.isEmpty()) {
      view.reveal(lines.getFirst());
    }
  }

  private int lineOf(int offset) {
    return area.offsetToPosition(Math.min(offset, area.getLength()), TwoDimensional.Bias.Backward)
        .getMajor();
  }

  @Override
  public void close() {
    burst.stop();
    worker.close();
    view.close();
  }
}
