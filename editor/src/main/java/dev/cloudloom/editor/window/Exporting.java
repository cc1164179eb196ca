package dev.cloudloom.editor.window;

import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.files.ExportChoice;
import dev.cloudloom.editor.files.OpenFile;
import dev.cloudloom.editor.files.Preferences;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.window.Questions.Answer;
import dev.cloudloom.export.Target;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;

/** Exports a graph as it is in the editor, and remembers how for next time. */
final class Exporting {
  private final Questions questions;
  private final Preferences preferences;
  private final Executor thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("cloudloom-export").daemon().factory());

  /** For graphs that have no file yet. */
  private final Map<OpenFile, ExportChoice> unsaved = new WeakHashMap<>();

  Exporting(Questions questions, Preferences preferences) {
    this.questions = questions;
    this.preferences = preferences;
  }

  private Optional<ExportChoice> last(OpenFile file) {
    return file.path()
        .flatMap(preferences::export)
        .or(() -> Optional.ofNullable(unsaved.get(file)));
  }

  /** Exports the way it was done last, and asks only the first time. */
  void again(OpenFile file) {
    last(file).ifPresentOrElse(choice -> export(file, choice), () -> ask(file));
  }

  void ask(OpenFile file) {
    Path home = file.path().map(Path::getParent).orElse(Path.of("").toAbsolutePath());
    ExportChoice last =
        last(file).orElse(new ExportChoice(Target.GODOT, home.resolve("export"), ""));
    var group = new ToggleGroup();
    var targets = new HBox(8);
    for (Target target : Target.values()) {
      var button = new RadioButton(title(target));
      button.setUserData(target);
      button.setToggleGroup(group);
      button.setSelected(target == last.target());
      targets.getChildren().add(button);
    }
    var folder = new TextField(last.folder().toString());
    var javaPackage = new TextField(last.javaPackage());
    javaPackage.setPromptText("Java package, such as com.example.sky");
    javaPackage
        .disableProperty()
        .bind(
            group
                .selectedToggleProperty()
                .map(
                    toggle ->
                        toggle.getUserData() != Target.JAVA
                            && toggle.getUserData() != Target.LWJGL));
    HBox where =
        Questions.browsable(
            folder, () -> new DirectoryChooser().showDialog(questions.getScene().getWindow()));
    questions.ask(
        "Export " + file.name(),
        new VBox(
            12,
            targets,
            where,
            javaPackage,
            Look.label(
                "From now on, "
                    + Menus.EXPORT.getDisplayText()
                    + " exports this graph the same way.",
                "dim")),
        Answer.main(
            "Export",
            () ->
                export(
                    file,
                    new ExportChoice(
                        (Target) group.getSelectedToggle().getUserData(),
                        home.resolve(folder.getText().strip()),
                        javaPackage.isDisabled() ? "" : javaPackage.getText().strip()))));
    folder.selectAll();
  }

  private static String title(Target target) {
    return switch (target) {
      case GODOT -> "Godot 4";
      case THREE -> "three.js";
      case LWJGL -> "LWJGL";
      case GLSL -> "GLSL";
      case JAVA -> "Java kernel";
    };
  }

  private void export(OpenFile file, ExportChoice choice) {
    Document document = file.document();
    Source source = document.root().file().source();
    Path folder = document.folder();
    thread.execute(
        () -> {
          try {
            List<Path> written = choice.export(document.compiler(), source, folder);
            Platform.runLater(
                () -> {
                  file.path()
                      .ifPresentOrElse(
                          path -> preferences.exported(path, choice),
                          () -> unsaved.put(file, choice));
                  document.tell(
                      "Exported "
                          + written.stream()
                              .map(path -> String.valueOf(path.getFileName()))
                              .limit(3)
                              .collect(Collectors.joining(", "))
                          + (written.size() > 3 ? " and more" : "")
                          + " to "
                          + choice.folder());
                });
          } catch (InputException e) {
            Platform.runLater(
                () ->
                    questions.ask(
                        "Nothing was exported",
                        Look.sentence(e.diagnostics().getFirst().message())));
          } catch (RuntimeException e) {
            Platform.runLater(
                () -> {
                  throw e;
                });
          }
        });
  }
}
