package dev.cloudloom.editor.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.editor.canvas.CanvasLocator;
import dev.cloudloom.editor.document.PreviewProgram;
import dev.cloudloom.editor.preview.PreviewResult;
import dev.cloudloom.editor.viewer.PreviewPane;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.Point;
import dev.cloudloom.graph.edit.Draft;
import dev.cloudloom.graph.edit.PortEdits;
import dev.cloudloom.graph.edit.WireEdits;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.animation.AnimationTimer;

/**
 * Measures the editor in a real window, under Xvfb with software GL. {@code scripts/bench-editor}
 * runs it, with a scratch folder.
 */
final class Benchmark {
  /** Ten nodes: one drifting noise, shaped and blended into the layer before. */
  private static final String LAYER =
      """
      at_# = scroll(uv, angle: #, speed: 0.01)
      noise_# = value_noise(at_#, seed: #)
      cover_# = remap(noise_#, from: vec2(0.3, 0.8))
      hard_# = contrast(cover_#, amount: 1.2)
      soft_# = s_curve(hard_#)
      lean_# = bias(soft_#)
      edge_# = lean_# * (1 - cover_# * 0.2)
      both_# = smooth_max(edge_#, sum_@)
      held_# = min(both_#, 1)
      sum_# = mix(sum_@, held_#, 0.25)
      """;

  private static final int EDITS = 15;
  private static final int PAN_SECONDS = 3;
  private static final Point MIDDLE = new Point(5400, 3500);

  private final Path folder;
  private final WindowDriver window;

  private Benchmark(Path folder) {
    this.folder = folder;
    window = new WindowDriver(folder.resolve("state"), null);
    window.drawEveryFrame();
  }

  static void main(String[] arguments) throws IOException, InterruptedException {
    startDisplay();
    Path folder = Files.createDirectories(Path.of(arguments[0]).toAbsolutePath());
    report(
        "load average before",
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
        "");

    var benchmark = new Benchmark(folder);
    benchmark.edits();
    benchmark.large();
    benchmark.window.close();
    report(
        "load average after",
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
        "");
    System.exit(0);
  }

  /** Also makes a failure of this thread end the process, which a window would keep alive. */
  static void startDisplay() {
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (_, failure) -> {
              failure.printStackTrace();
              System.exit(1);
            });
    if (VirtualDisplay.start("1600x960").isEmpty()) {
      throw new IllegalStateException("Xvfb is not installed");
    }
  }

  static void report(String what, double figure, String unit) {
    System.out.printf(Locale.ROOT, "%-64s %8.1f %s%n", what, figure, unit);
  }

  static double millisSince(long start) {
    return (System.nanoTime() - start) / 1e6;
  }

  static double median(List<Double> figures) {
    return figures.stream().sorted().toList().get(figures.size() / 2);
  }

  private Path write(String name, int nodes, boolean laidOut) throws IOException {
    int layers = nodes / 10;
    String body =
        IntStream.rangeClosed(1, layers)
            .mapToObj(i -> LAYER.replace("#", "" + i).replace("@", "" + (i - 1)))
            .collect(Collectors.joining());
    var layout = new StringBuilder();
    List<String> names = body.lines().map(line -> line.substring(0, line.indexOf(' '))).toList();
    for (int i = 0; i < names.size(); i++) {
      layout
          .append(names.get(i))
          .append(' ')
          .append(i % 40 * 270)
          .append(' ')
          .append(i / 40 * 280)
          .append('\n');
    }
    return Files.writeString(
        folder.resolve(name + ".cloud"),
        "cloudloom 1\ngraph bench : canvas {\nsum_0 = 0.0\n"
            + body
            + "output color = sum_"
            + layers
            + "\n"
            + (laidOut ? "layout {\n" + layout + "}\n" : "")
            + "}\n");
  }

  /** Until the graph has been drawn. */
  private double open(Path file) {
    long start = System.nanoTime();
    WindowDriver.run(() -> window.workspace.open(file));
    // A pulse waits for the one before it to reach the screen.
    window.pulse();
    window.pulse();
    return millisSince(start);
  }

  private void edits() throws IOException, InterruptedException {
    open(write("medium", 200, true));
    PreviewPane preview = WindowDriver.get(() -> window.tab().panes.preview());
    WindowDriver.run(() -> new CanvasLocator(window.tab().view).lookAt(new Point(900, 400), 1));
    window.await("a picture", () -> preview.scheduler().drawn() != null);
    IntSupplier compiles =
        () -> WindowDriver.get(() -> window.document().compiles()) + preview.scheduler().compiles();

    // Each wiring is a new one, so that no cache has seen it, and leaves all nodes in use.
    List<Double> wiring =
        time(
            i ->
                draft ->
                    WireEdits.connect(
                        draft,
                        new Pin("cover_" + (i + 1), ""),
                        new Pin("held_" + (i + 1), "b"),
                        ""));
    report("200 nodes: wiring edit until new pixels, median", median(wiring), "ms");
    // The last wiring is first shown without its shader, which must not count below.
    Thread.sleep(5000);
    int before = compiles.getAsInt();
    List<Double> values =
        time(i -> draft -> PortEdits.set(draft, new Pin("hard_20", "amount"), 2 + i + ".5"));
    report("200 nodes: value edit until new pixels, median", median(values), "ms");
    report(
        "200 nodes: compiles caused by " + EDITS + " value edits",
        compiles.getAsInt() - before,
        "");
    WindowDriver.run(
        () -> {
          window.tab().file.save();
          window.workspace.close(window.tab());
        });
  }

  private List<Double> time(IntFunction<Consumer<Draft>> edits) throws InterruptedException {
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < EDITS; i++) {
      window.settle();
      // About the time that a hand takes between two gestures.
      Thread.sleep(700);
      Consumer<Draft> edit = edits.apply(i);
      PreviewProgram before = WindowDriver.get(() -> window.document().preview());
      long start = System.nanoTime();
      assertThat(WindowDriver.get(() -> window.document().edit("Benchmark", edit))).isTrue();
      window.await(
          "new pixels", () -> !Objects.equals(window.document().preview(), before) && isShown());
      times.add(millisSince(start));
    }
    return times;
  }

  /** Whether the preview has painted the graph as it was last compiled and set. */
  private boolean isShown() {
    PreviewResult drawn = window.tab().panes.preview().scheduler().drawn();
    return drawn != null
        && drawn.request().subject().equals(window.tab().panes.viewSettings().subject());
  }

  private void large() throws IOException {
    report("1,000 nodes without a layout: open", open(write("loose", 1000, false)), "ms");
    window.settle();
    WindowDriver.run(() -> window.workspace.close(window.tab()));
    report("1,000 nodes: open", open(write("large", 1000, true)), "ms");
    window.settle();
    window.await("a picture", () -> window.tab().panes.preview().scheduler().drawn() != null);
    for (double zoom : new double[] {0.08, 0.2, 0.35, 0.5, 0.7, 1, 2}) {
      animate(
          "pan at zoom " + zoom,
          (aim, turn) ->
              aim.lookAt(
                  MIDDLE.plus(Math.cos(turn) * 400 / zoom, Math.sin(turn) * 400 / zoom), zoom));
    }
    animate(
        "zoom between 0.25 and 1",
        (aim, turn) -> aim.lookAt(MIDDLE, 0.5 * Math.pow(2, Math.sin(turn))));
    animate(
        "drag a node at zoom 0.5",
        (aim, turn) -> {
          aim.lookAt(MIDDLE, 0.5);
          aim.carry("at_51", MIDDLE.plus(Math.cos(turn) * 400, Math.sin(turn) * 400));
        });
  }

  /** Unlike a frame rate, this hardly depends on what else the machine is doing. */
  private static double drawingMillis() {
    return Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().matches("JavaFX Application.*|QuantumRenderer.*"))
            .mapToLong(
                thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()))
            .sum()
        / 1e6;
  }

  /** Does something in each frame, given an angle that goes round in about three seconds. */
  private void animate(String what, ObjDoubleConsumer<CanvasLocator> step) {
    double busy = drawingMillis();
    var frames = new AtomicInteger();
    var done = new CompletableFuture<Double>();
    long start = System.nanoTime();
    WindowDriver.run(
        () ->
            new AnimationTimer() {
              @Override
              public void handle(long now) {
                double seconds = millisSince(start) / 1000;
                step.accept(new CanvasLocator(window.tab().view), 2 * seconds);
                frames.incrementAndGet();
                if (seconds >= PAN_SECONDS) {
                  stop();
                  done.complete(frames.get() / seconds);
                }
              }
            }.start());
    report("1,000 nodes, preview playing: " + what, done.join(), "frames/s");
    report(
        "  processor time of the UI and drawing threads",
        (drawingMillis() - busy) / frames.get(),
        "ms a frame");
  }
}
