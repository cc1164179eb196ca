package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.FakeUiThread;
import dev.cloudloom.editor.document.Selection;
import dev.cloudloom.editor.handles.Grip;
import dev.cloudloom.editor.handles.HandleModel;
import dev.cloudloom.editor.paint.Brush;
import dev.cloudloom.editor.paint.WeatherMap;
import dev.cloudloom.editor.viewer.PointerDrag;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.graph.Constant;
import dev.cloudloom.graph.KeyQueries;
import dev.cloudloom.graph.edit.SkyEdits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import javafx.geometry.Point2D;

/**
 * Measures the time from a move of a handle, a brush or a key to the first picture that shows it.
 * It has no window, which would add up to one frame. {@code scripts/bench-editor} runs it on some
 * graphs.
 */
final class DragBenchmark implements AutoCloseable {
  private static final int MOVES = 15;

  private final FakeUiThread owner = new FakeUiThread();
  private final PreviewController controller =
      new PreviewController(owner, PreviewDevice::best, () -> {});
  private final Document document;
  private final ViewSettings view;
  private final HandleModel handles;

  private DragBenchmark(Path file) {
    document =
        new Document(
            InputFiles.source(file),
            file.toAbsolutePath().resolveSibling(""),
            Graphs.compiler(),
            owner);
    view = new ViewSettings(document, owner);
    handles = new HandleModel(document, view, owner);
    view.onChange(
        () ->
            Optional.ofNullable(view.subject())
                .ifPresent(
                    subject ->
                        controller.show(
                            PreviewRequest.of(subject, 0, subject.whole()), view.clock())));
  }

  static void main(String[] files) throws InterruptedException {
    for (String file : files) {
      try (var benchmark = new DragBenchmark(Path.of(file))) {
        benchmark.run();
      }
    }
  }

  private void run() throws InterruptedException {
    var map = new WeatherMap(document);
    boolean paints = map.isPossible() && map.open();
    if (SkyEdits.takesHeroes(document.graph())) {
      document.edit("Add a hero cloud", SkyEdits::addHero);
    } else {
      document.select(Selection.all(document.graph()));
    }
    for (boolean playing : List.of(false, true)) {
      view.setClock(PlaybackClock.at(0, playing));
      owner.await(
          () ->
              !document.isBusy()
                  && !handles.isBusy()
                  && isShown()
                  && shown().pass().device() != PreviewDevice.INTERPRETER
                  && controller.liveFrame().isPresent() == (playing && controller.hasCache()));
      String state = playing ? "playing" : "paused";
      Grip grip = handles.inPreview().getLast().grips().getFirst();
      measure(
          "handle, " + state, handles.drag(grip, grip.at()), move -> grip.at().add(2 * move, 0));
      if (paints) {
        measure(
            "brush, " + state,
            map.stroke(Brush.USUAL).orElseThrow(),
            move -> new Point2D(0.3 + 0.015 * move, 0.35));
      }
    }
    if (!KeyQueries.tracks(document.root()).isEmpty()) {
      measure("key", new KeyDrag(view), move -> new Point2D(move, 9 + 0.2 * move));
    }
  }

  /** What the timeline shows while a key of {@code hour} is dragged: x is its time, y its value. */
  private record KeyDrag(ViewSettings view) implements PointerDrag {
    @Override
    public void moveTo(Point2D at, boolean shift) {
      var hour = new Constant(ValueType.Numeric.FLOAT, List.of(at.getY()));
      view.setClock(view.pausedAt(at.getX()), new HeldValues(Set.of("hour"), Map.of("hour", hour)));
    }

    @Override
    public void release() {
      cancel();
    }

    @Override
    public void cancel() {
      view.hold(HeldValues.NONE);
    }
  }

  private PreviewResult shown() {
    return requireNonNull(controller.picture());
  }

  private boolean isShown() {
    return controller.picture() != null && shown().request().subject().equals(view.subject());
  }

  private void measure(String what, PointerDrag drag, IntFunction<Point2D> path)
      throws InterruptedException {
    int compiles = document.compiles() + controller.exact().compiles();
    List<Long> wall = new ArrayList<>();
    Duration processor = processorTime();
    for (int move = 1; move <= MOVES; move++) {
      long start = System.nanoTime();
      drag.moveTo(path.apply(move), false);
      owner.await(this::isShown);
      wall.add((System.nanoTime() - start) / 1_000_000);
    }
    List<Long> sorted = wall.stream().sorted().toList();
    System.out.printf(
        Locale.ROOT,
        "%s, %s: median %d ms, worst %d ms, processor %d ms a move; %s at 1/%d; %d compiles%n",
        document.root().file().source().name(),
        what,
        sorted.get(MOVES / 2),
        sorted.getLast(),
        processorTime().minus(processor).toMillis() / MOVES,
        controller.liveFrame().isPresent() ? "live" : "exact",
        shown().pass().coarseness(),
        document.compiles() + controller.exact().compiles() - compiles);
    drag.cancel();
    owner.await(() -> !document.isBusy() && isShown());
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  @Override
  public void close() {
    controller.close();
    handles.close();
    view.close();
    document.close();
  }
}
