package dev.cloudloom.editor.window;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.Span;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Side;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The errors of a file, or while there are none, how to get around. */
final class StatusBar extends HBox {
  private static final int MOST_LISTED = 30;

  private final Document document;
  private final MenuButton problems = new MenuButton(null, new FontIcon(Feather.ALERT_CIRCLE));
  private final Label count = Widgets.label("", "dim");
  private final Label tips =
      Widgets.label(
          "Space adds a node  ·  Right or middle drag pans  ·  Wheel zooms  ·  Double-click enters a node  ·  F1 lists the keys",
          "dim");
  private final Consumer<Diagnostic> reveal;

  StatusBar(Document document, Consumer<Diagnostic> reveal) {
    super(10);
    this.document = document;
    this.reveal = reveal;
    getStyleClass().add("status-bar");
    problems.getStyleClass().addAll(Styles.FLAT, Styles.DANGER, Tweaks.NO_ARROW);
    problems.setMnemonicParsing(false);
    problems.setPopupSide(Side.TOP);
    problems.setFocusTraversable(false);
    count.setMinWidth(USE_PREF_SIZE);
    document.on(Document.Event.ANALYSIS, this::update);
    update();
  }

  private void update() {
    List<Diagnostic> all = document.analysis().diagnostics();
    int nodes = document.graph().nodes().size();
    count.setText(nodes + (nodes == 1 ? " node" : " nodes"));
    problems
        .getItems()
        .setAll(
            all.stream()
                .limit(MOST_LISTED)
                .map(each -> MainMenu.item(describe(each), null, null, () -> reveal.accept(each)))
                .toList());
    if (!all.isEmpty()) {
      problems.setText(
          (all.size() == 1 ? "" : all.size() + " errors.  ") + describe(all.getFirst()));
    }
    getChildren().setAll(all.isEmpty() ? tips : problems, new Spacer(), count);
  }

  private String describe(Diagnostic diagnostic) {
    Span span = diagnostic.span();
    String file =
        span == null || span.source().name().equals(document.root().file().source().name())
            ? "Line "
            : span.source().name() + ", line ";
    return (span == null ? "" : file + span.line() + ": ") + Widgets.sentence(diagnostic.message());
  }
}
