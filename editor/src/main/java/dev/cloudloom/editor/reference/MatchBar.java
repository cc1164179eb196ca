package dev.cloudloom.editor.reference;

import atlantafx.base.theme.Styles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.editor.document.BackgroundWorker;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.PresetDefinition;
import dev.cloudloom.editor.preview.PreviewSubject;
import dev.cloudloom.editor.preview.ViewSettings;
import dev.cloudloom.editor.ui.FxImages;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.fit.Fit;
import dev.cloudloom.fit.FittedPreset;
import dev.cloudloom.fit.Fitter;
import dev.cloudloom.fit.ReferencePicture;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.cpu.CpuRenderer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextField;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Runs a match in the background, shows how it is going, and offers the result as a preset. */
final class MatchBar extends HBox implements AutoCloseable {
  private static final int THUMBNAIL_HEIGHT = 72;
  private static final int FRAMES_A_REPORT = 10;

  final BooleanProperty running = new SimpleBooleanProperty();

  private final Document document;
  private final ViewSettings view;
  private final BackgroundWorker worker = new BackgroundWorker("match", Platform::runLater);
  private final ProgressBar progress = new ProgressBar();
  private final Label status = Widgets.label("", "match-status");

  /** Counts starts and cancellations, so that what an earlier search still reports is dropped. */
  private int search;

  /** What a search starts from. It is taken on the window's thread. */
  private record Start(
      Compiler compiler,
      GraphModel graph,
      Path folder,
      List<String> presets,
      Settings scene,
      double time) {}

  MatchBar(Document document, ViewSettings view) {
    this.document = document;
    this.view = view;
    getStyleClass().add("match-bar");
    visibleProperty().bind(Bindings.isNotEmpty(getChildren()));
    managedProperty().bind(visibleProperty());
    progress.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(progress, Priority.ALWAYS);
  }

  void start(ReferencePicture picture) {
    PreviewSubject shown = view.subject();
    if (shown == null || document.isPreviewStale()) {
      document.tell("Match needs a graph with no errors");
      return;
    }
    Settings scene = shown.settings().only(Scene.parameters(shown.program().kind()));
    var start =
        new Start(
            document.compiler(),
            document.root(),
            document.folder(),
            document.presets().allShown(),
            scene,
            view.clock().now());
    int own = ++search;
    progress.setProgress(ProgressBar.INDETERMINATE_PROGRESS);
    status.setText("Compiling…");
    getChildren().setAll(progress, status, button("Cancel", this::cancel));
    running.set(true);
    Consumer<Runnable> later = action -> Platform.runLater(() -> runIfCurrent(own, action));
    worker.replace(
        0,
        () -> {
          Runnable ending = outcome(start, picture, later);
          return () -> runIfCurrent(own, ending);
        });
  }

  private void runIfCurrent(int own, Runnable action) {
    if (own == search) {
      action.run();
    }
  }

  /** On the worker's thread. Returns what the window's is to do with the result. */
  private Runnable outcome(Start start, ReferencePicture picture, Consumer<Runnable> later) {
    try {
      return Compiler.onDeepStack(() -> match(start, picture, later));
    } catch (InputException refusal) {
      return () -> {
        cancel();
        document.tell(refusal);
      };
    }
  }

  private Runnable match(Start start, ReferencePicture picture, Consumer<Runnable> later) {
    Source source = start.graph().file().source();
    Program plain = start.compiler().compile(source, start.folder(), Overrides.NONE);
    Program program =
        start.presets().isEmpty()
            ? plain
            : start
                .compiler()
                .compile(source, start.folder(), new Overrides(start.presets(), List.of()));
    // Without keys, another time only has the clouds in other places.
    double time = program.timeline().tracks().isEmpty() ? 0 : start.time();
    Frame frame = Frame.of(program).with(start.scene()).withTime(time);
    var fitter = new Fitter(program, frame, picture, Set.of());
    // One processor is left for the window.
    try (var renderer =
        new CpuRenderer(program, Math.max(1, Runtime.getRuntime().availableProcessors() - 1))) {
      Fit fit =
          fitter.search(
              renderer,
              Fitter.USUAL_EVALUATIONS,
              best -> {
                if (best.evaluations() % FRAMES_A_REPORT == 0) {
                  later.accept(() -> report(best));
                }
              });
      FittedPreset preset =
          FittedPreset.of(
              program,
              FittedPreset.startingTexts(start.graph(), plain, start.presets(), frame.settings()),
              fit);
      Picture drawn = renderer.draw(thumbnail(program, frame).with(fit.settings()));
      return () -> offer(fit, preset, drawn);
    }
  }

  /** A canvas may look different at another size. */
  private static Frame thumbnail(Program program, Frame frame) {
    int height = 2 * THUMBNAIL_HEIGHT;
    return program.kind() == Kind.CANVAS
        ? frame
        : frame.withSize(Math.ceilDiv(height * frame.width(), frame.height()), height);
  }

  private void report(Fit best) {
    progress.setProgress((double) best.evaluations() / Fitter.USUAL_EVALUATIONS);
    status.setText(best.percentRemoved() + "% closer");
  }

  private void offer(Fit fit, FittedPreset preset, Picture drawn) {
    running.set(false);
    report(fit);
    var thumbnail = new ImageView(FxImages.of(drawn));
    thumbnail.setPreserveRatio(true);
    thumbnail.setFitHeight(THUMBNAIL_HEIGHT);
    thumbnail.setFitWidth(2 * THUMBNAIL_HEIGHT);
    var name = new TextField(freeName());
    name.setPrefColumnCount(6);
    Runnable save = () -> save(name.getText(), preset);
    name.setOnAction(_ -> save.run());
    Button keep = button("Save preset", save);
    keep.getStyleClass().add(Styles.ACCENT);
    var choices =
        new VBox(4, new HBox(8, name, status), new HBox(4, keep, button("Discard", this::cancel)));
    getChildren().setAll(thumbnail, choices);
  }

  private String freeName() {
    List<String> taken = document.presets().names();
    return Stream.iterate(1, n -> n + 1)
        .map(n -> n == 1 ? "match" : "match_" + n)
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }

  private void save(String name, FittedPreset preset) {
    // A parameter may have been removed or renamed during the search.
    Map<String, String> values = new LinkedHashMap<>(preset.values());
    values
        .keySet()
        .removeIf(
            key ->
                !document.presets().shownTexts().containsKey(key)
                    && !view.sunTexts().containsKey(key));
    if (document.presets().define("", new PresetDefinition(name, preset.family(), "", values))) {
      cancel();
    }
  }

  /** Stops a search, or drops its result. */
  void cancel() {
    search++;
    worker.interrupt();
    running.set(false);
    getChildren().clear();
  }

  private static Button button(String title, Runnable action) {
    var button = new Button(title);
    button.getStyleClass().add(Styles.SMALL);
    button.setMinWidth(USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return button;
  }

  @Override
  public void close() {
    worker.close();
  }
}
