package dev.cloudloom.editor.code;

import atlantafx.base.controls.Spacer;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.editor.document.Analysis;
import dev.cloudloom.editor.document.BackgroundWorker;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.files.ExportChoice;
import dev.cloudloom.editor.ui.SegmentedButtons;
import dev.cloudloom.editor.ui.Visibility;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.export.Target;
import dev.cloudloom.grammar.InputException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Separator;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What each target would export, with the selected nodes' lines marked. */
public final class GeneratedPane extends BorderPane implements AutoCloseable {
  private final Document document;
  private final CodeView view = new CodeView();
  private final BackgroundWorker generating = new BackgroundWorker("generate", Platform::runLater);
  private final BackgroundWorker marking = new BackgroundWorker("mark", Platform::runLater);
  private final ObservableValue<Boolean> seen;
  private final MenuButton files =
      Widgets.menu(Feather.FILE, "The export's files", this::fileItems);
  private final Label status = Widgets.label("", "dim");
  private final Button next =
      Widgets.button(Feather.ARROW_DOWN, "Next marked lines", this::revealNext);
  private Target target = Target.GODOT;
  private @Nullable GeneratedListing listing;
  private String file = "";
  private NavigableSet<Integer> marked = new TreeSet<>();
  private int revealed;

  /** Why the listing is not that of the text; empty if it is. */
  private String trouble = "";

  public GeneratedPane(Document document) {
    this.document = document;
    seen = Visibility.of(this);
    setId("generated");
    view.area.setEditable(false);
    files.setMnemonicParsing(false);
    files.setMinWidth(40);
    next.setDisable(true);
    var targets = new SegmentedButtons<>(List.of(Target.values()), target, ExportChoice::title);
    targets.getChildren().forEach(button -> button.setFocusTraversable(false));
    targets
        .chosen()
        .subscribe(
            (_, chosen) -> {
              target = chosen;
              generate();
            });
    var bar = new HBox(2, targets);
    bar.getChildren()
        .addAll(
            new Separator(Orientation.VERTICAL),
            files,
            new Spacer(),
            status,
            next,
            Widgets.button(Feather.COPY, "Copy this file", this::copy));
    bar.getStyleClass().add("graph-bar");
    setTop(bar);
    setCenter(view);
    document.on(Document.Event.ANALYSIS, this::generate);
    document.on(Document.Event.SELECTION, () -> show(true));
    seen.subscribe((_, _) -> generate());
  }

  private List<MenuItem> fileItems() {
    return listing == null
        ? List.of()
        : listing.files().keySet().stream()
            .map(
                name ->
                    Widgets.choice(
                        name,
                        name.equals(file),
                        () -> {
                          file = name;
                          show(true);
                        }))
            .toList();
  }

  private void generate() {
    Analysis analysis = document.analysis();
    Program program = analysis.program();
    Target wanted = target;
    if (!seen.getValue()) {
      return;
    } else if (program == null) {
      refuse(
          analysis.diagnostics().isEmpty()
              ? "There is no graph to export"
              : "Fix the errors to bring this up to date");
      return;
    }
    status.setText("Generating…");
    generating.replace(
        0,
        () -> {
          try {
            GeneratedListing made = GeneratedListing.of(wanted, program, analysis.graph());
            return () -> {
              boolean another = !made.files().containsKey(file);
              listing = made;
              trouble = "";
              file = another ? made.files().keySet().iterator().next() : file;
              show(another);
            };
          } catch (InputException e) {
            return () -> refuse(Widgets.sentence(e.diagnostics().getFirst().message()));
          }
        });
  }

  private void refuse(String why) {
    trouble = why;
    status.setText(why);
    view.setOpacity(0.5);
  }

  private void show(boolean reveal) {
    GeneratedListing shown = listing;
    if (shown == null || !seen.getValue() || !trouble.isEmpty()) {
      return;
    }
    String name = file;
    List<String> ids = document.selection().nodes();
    marking.run(
        0,
        () -> {
          String text = shown.files().getOrDefault(name, "");
          List<List<Highlighter.Run>> runs = Highlighter.GENERATED.lines(text, List.of());
          var lines = new TreeSet<>(shown.linesOf(name, Set.copyOf(ids)));
          return () -> {
            boolean another = !name.equals(files.getText());
            files.setText(name);
            view.setOpacity(1);
            view.setText(text);
            view.setRuns(runs);
            view.mark(lines);
            marked = lines;
            next.setDisable(lines.isEmpty());
            status.setText(
                ids.isEmpty()
                    ? "Select a node to mark its lines"
                    : lines.isEmpty()
                        ? "No lines of its own in this file"
                        : lines.size() + (lines.size() == 1 ? " line" : " lines"));
            if (another || (reveal && !lines.isEmpty())) {
              revealed = longestStretch(lines);
              view.reveal(revealed);
            }
          };
        });
  }

  private static int longestStretch(NavigableSet<Integer> lines) {
    return lines.stream()
        .filter(line -> !lines.contains(line - 1))
        .max(
            Comparator.comparingLong(
                start -> IntStream.iterate(start, lines::contains, line -> line + 1).count()))
        .orElse(0);
  }

  /** Goes to the start of the next stretch of marked lines, and round again. */
  private void revealNext() {
    revealed =
        marked.tailSet(revealed, false).stream()
            .filter(line -> !marked.contains(line - 1))
            .findFirst()
            .orElseGet(marked::first);
    view.area.showParagraphAtTop(Math.max(0, revealed - 3));
  }

  private void copy() {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, view.area.getText()));
    document.tell("Copied " + file);
  }

  @Override
  public void close() {
    generating.close();
    marking.close();
    view.close();
  }
}
