package dev.cloudloom.editor.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.editor.document.PreviewProgram;
import dev.cloudloom.editor.preview.PlaybackClock;
import dev.cloudloom.editor.preview.PreviewDevice;
import dev.cloudloom.editor.preview.PreviewResult;
import dev.cloudloom.grammar.syntax.Easing;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.KeyQueries;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.edit.Draft;
import dev.cloudloom.graph.edit.KeyEdits;
import dev.cloudloom.graph.edit.NodeExtraction;
import dev.cloudloom.graph.edit.NodeInlining;
import dev.cloudloom.graph.edit.PortEdits;
import dev.cloudloom.graph.edit.WireEdits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Times an artist's first minutes with {@code weather_sky}, or a graph made from it, in a real
 * window with the preview paused. {@code scripts/bench-editor} runs it, with a scratch folder and
 * the graph.
 */
record SkyBenchmark(WindowDriver window) {
  static void main(String[] arguments) throws IOException {
    Benchmark.startDisplay();
    Path state = Files.createTempDirectory(Files.createDirectories(Path.of(arguments[0])), "state");
    var benchmark = new SkyBenchmark(new WindowDriver(state, null));
    System.out.printf(
        "| %s, ms | The window waits | New program | First pixels | Compiled pixels |%n",
        arguments[1]);
    benchmark.run(Path.of(arguments[1]));
    benchmark.window.close();
    System.exit(0);
  }

  private void run(Path sky) {
    time(
        "open",
        () -> {
          window.workspace.open(sky);
          window.tab().panes.viewSettings().setClock(PlaybackClock.at(0, false));
        });
    edit("value", draft -> PortEdits.set(draft, new Pin("coverage", GraphNode.VALUE), "0.4"));
    edit(
        "wiring",
        draft -> WireEdits.connect(draft, new Pin("fog", ""), new Pin("view", "rain"), ""));
    edit("group", draft -> NodeExtraction.group(draft, List.of("low", "storms"), "heaps"));
    edit("ungroup", draft -> NodeInlining.ungroup(draft, "veil"));
    if (WindowDriver.get(() -> !KeyQueries.tracks(window.document().root()).isEmpty())) {
      edit("key", draft -> KeyEdits.setEasing(draft, 0, 0, Easing.LINEAR));
    }
  }

  private void edit(String what, Consumer<Draft> edit) {
    time(what, () -> assertThat(window.document().edit(what, edit)).as(what).isTrue());
  }

  private void time(String what, Runnable action) {
    PreviewProgram before =
        WindowDriver.get(
            () -> window.workspace.current().isEmpty() ? null : window.document().preview());
    long start = System.nanoTime();
    WindowDriver.run(action);
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f | %.0f | %.0f | %.0f |%n",
        what,
        Benchmark.millisSince(start),
        until(start, () -> !Objects.equals(window.document().preview(), before)),
        until(start, () -> isDrawn(true)),
        until(start, () -> isDrawn(false)));
    window.settle();
  }

  private double until(long start, BooleanSupplier done) {
    window.await("the preview", done);
    return Benchmark.millisSince(start);
  }

  private boolean isDrawn(boolean evenInterpreted) {
    PreviewResult drawn = window.tab().panes.preview().scheduler().drawn();
    return drawn != null
        && drawn.request().subject().equals(window.tab().panes.viewSettings().subject())
        && (evenInterpreted || drawn.pass().device() != PreviewDevice.INTERPRETER);
  }
}
