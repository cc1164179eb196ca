package dev.cloudloom.editor.viewer;

import dev.cloudloom.editor.preview.LiveFrame;
import dev.cloudloom.editor.preview.PictureMode;
import dev.cloudloom.editor.preview.PreviewController;
import dev.cloudloom.editor.ui.CanvasFont;
import dev.cloudloom.editor.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The menu that switches between the exact and the live picture, and the table of pass times. */
final class LiveControls {
  final MenuButton menu;
  final Label table = Widgets.label("", "pass-times");

  private final PreviewController controller;

  LiveControls(PreviewController controller) {
    this.controller = controller;
    menu = Widgets.menu(Feather.ZAP, "Exact or live picture", this::choices);
    menu.setContentDisplay(ContentDisplay.LEFT);
    menu.setId("picture-mode");
    menu.managedProperty().bind(menu.visibleProperty());
    table.setMouseTransparent(true);
    table.setWrapText(true);
    table.setStyle("-fx-font-family: '" + CanvasFont.MONO + "';");
    table.visibleProperty().bind(table.textProperty().isNotEmpty());
    StackPane.setAlignment(table, Pos.TOP_LEFT);
    StackPane.setMargin(table, new Insets(6));
    update();
  }

  private List<MenuItem> choices() {
    return Stream.of(PictureMode.values())
        .map(
            mode ->
                Widgets.choice(
                    mode.title(),
                    mode == controller.mode(),
                    () -> {
                      controller.setMode(mode);
                      update();
                    }))
        .toList();
  }

  /** The table shows only when the live picture was asked for, and not in everyday playing. */
  void update() {
    menu.setVisible(controller.hasCache());
    menu.setText(pictureName());
    boolean asked =
        controller.mode() == PictureMode.LIVE || controller.mode() == PictureMode.DIFFERENCE;
    table.setText(
        asked
            ? controller
                .liveRefusal()
                .map(why -> "No live picture: " + Widgets.quoted(why))
                .or(() -> controller.liveFrame().map(LiveControls::describe))
                .orElse("")
            : "");
  }

  private String pictureName() {
    return controller
        .liveFrame()
        .map(frame -> frame.decibels().isPresent() ? "Difference" : "Live")
        .orElse("Exact");
  }

  private static String describe(LiveFrame frame) {
    List<String> lines = new ArrayList<>();
    frame
        .passes()
        .forEach(
            pass ->
                lines.add(
                    String.format(
                        Locale.ROOT,
                        "%-7s %7.2f ms %,9d px",
                        pass.name(),
                        pass.nanos() / 1e6,
                        pass.texels())));
    frame
        .decibels()
        .ifPresent(score -> lines.add(String.format(Locale.ROOT, "%-7s %7.1f dB", "match", score)));
    return String.join("\n", lines);
  }
}
