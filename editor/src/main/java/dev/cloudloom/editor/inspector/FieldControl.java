package dev.cloudloom.editor.inspector;

import atlantafx.base.theme.Styles;
import dev.cloudloom.editor.canvas.ColorChooser;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.Selection;
import dev.cloudloom.editor.ui.CanvasFont;
import dev.cloudloom.editor.ui.EditorTheme;
import dev.cloudloom.graph.Constant;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows one kind of content, and offers changes to it. What comes back is shown in turn. */
abstract class FieldControl extends VBox {
  FieldControl() {
    super(4);
  }

  /** It has the {@link FieldValue#shape} of the first. */
  abstract void show(FieldValue content);

  /** What a control may ask of its surroundings. */
  record Host(
      Document document, EditorTheme theme, boolean takesImages, Consumer<FieldValue> write) {
    /** Makes everything from a press on a node to its release one step to undo. */
    void dragsAreGestures(Node node) {
      node.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> document.beginGesture());
      node.addEventFilter(MouseEvent.MOUSE_RELEASED, _ -> document.endGesture());
    }

    /** Opens a colour picker under a node. All that is done in it is one step to undo. */
    void pick(Node under, Constant start, Consumer<Constant> change) {
      var popup = new Popup();
      var chooser = new ColorChooser(start, change, popup::hide);
      popup.getContent().add(chooser);
      // Without a compositor, a shadow and round corners would be white.
      chooser.setStyle("-fx-effect: null; -fx-background-radius: 0;");
      popup
          .getScene()
          .getRoot()
          .pseudoClassStateChanged(PseudoClass.getPseudoClass("dark"), theme.dark().get());
      popup.setAutoHide(true);
      popup.setAnchorLocation(PopupWindow.AnchorLocation.CONTENT_TOP_RIGHT);
      popup.setOnHidden(_ -> document.endGesture());
      Bounds bounds = under.localToScreen(under.getBoundsInLocal());
      popup.show(under, bounds.getMaxX(), bounds.getMaxY() + 3);
      document.beginGesture();
      chooser.start();
    }

    Optional<Path> choose(Node from, String what, String... patterns) {
      var chooser = new FileChooser();
      chooser.setTitle("Choose " + what);
      chooser
          .getExtensionFilters()
          .add(new FileChooser.ExtensionFilter(String.join(", ", patterns), patterns));
      if (Files.isDirectory(document.folder())) {
        chooser.setInitialDirectory(document.folder().toAbsolutePath().toFile());
      }
      return Optional.ofNullable(chooser.showOpenDialog(from.getScene().getWindow()))
          .map(File::toPath);
    }
  }

  static FieldControl of(FieldValue content, Host host) {
    return switch (content) {
      case FieldValue.Numbers numbers -> new NumbersControl(numbers, host);
      case StopsValue stops -> new StopsControl(stops, host);
      case PaletteValue palette -> new PaletteControl(palette, host);
      case FieldValue.File file -> new FileControl(file, host);
      case FieldValue.Choice choice -> {
        var box = new ComboBox<String>();
        box.getItems().setAll(choice.words());
        box.setOnHidden(
            _ -> host.write.accept(new FieldValue.Choice(box.getValue(), choice.words())));
        yield new Plain(box, next -> box.setValue(next.text()));
      }
      case FieldValue.Formula _ -> {
        var field = new CommitField(text -> host.write.accept(new FieldValue.Formula(text)));
        field.setFont(CanvasFont.CODE.font());
        yield new Plain(field, next -> field.show(next.text()));
      }
      case FieldValue.Wired _ -> {
        var button = new Button(null, new FontIcon(Feather.LINK_2));
        button.getStyleClass().addAll(Styles.FLAT, "wired");
        button.setMnemonicParsing(false);
        button.setTooltip(new Tooltip("Select the node that feeds this"));
        yield new Plain(
            button,
            next -> {
              button.setText(next.text());
              button.setOnAction(
                  _ ->
                      host.document.select(
                          Selection.of(List.of(((FieldValue.Wired) next).node()))));
            });
      }
    };
  }

  /** A stock control. */
  private static final class Plain extends FieldControl {
    private final Consumer<FieldValue> update;

    Plain(Region node, Consumer<FieldValue> update) {
      this.update = update;
      node.setMaxWidth(Double.MAX_VALUE);
      node.setMinWidth(0);
      getChildren().add(node);
    }

    @Override
    void show(FieldValue content) {
      update.accept(content);
    }
  }
}
