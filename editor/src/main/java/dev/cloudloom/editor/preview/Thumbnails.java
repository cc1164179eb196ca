package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.editor.document.BackgroundWorker;
import dev.cloudloom.editor.document.Breadcrumb;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.NodeGeometry;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.lanes.LaneRenderer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a picture of each node that is on the screen. All are interpreted from one program, so that
 * no driver has to compile them. The preview comes first: quick pictures wait for its program, and
 * fine ones until the preview is done. A node that an edit does not reach keeps its picture.
 */
public final class Thumbnails implements AutoCloseable {
  public static final int WIDTH = (int) (NodeGeometry.WIDTH - 2 * NodeGeometry.PADDING);
  public static final int HEIGHT = (int) NodeGeometry.THUMBNAIL;

  private static final int PAUSE_MILLIS = 250;

  /** The time for each picture: all get a quick one, then those that were coarse a better. */
  private static final double QUICK_NANOS = 80e6;

  private static final double FINE_NANOS = 2.5e9;

  /** Up to this many nodes, the program has them all, and panning compiles nothing. */
  private static final int FEW = 48;

  private static final int MOST_AT_ONCE = 120;
  private static final int MOST_KEPT = 1000;

  private final Document document;
  private final ViewSettings viewSettings;
  private final PreviewScheduler preview;
  private final Executor owner;
  private final Runnable listener;
  private final BackgroundWorker worker;
  private final OutputCompiler outputCompiler;
  private final ProgressiveRenderer renderer;
  private final AtomicInteger latest = new AtomicInteger();
  private final Map<String, Thumbnail> pictures = new HashMap<>();

  /** The nodes whose pictures, or lack of one, are up to date. */
  private final Set<String> fresh = new HashSet<>();

  private List<String> visible = List.of();
  private List<Pin> compiledOutputs = List.of();

  /** What each node was last drawn with. Only the worker's thread touches this. */
  private final Map<String, Done> drawnWith = new HashMap<>();

  /**
   * What a node shows.
   *
   * @param caption the display range of a number, unless that is 0..1
   * @param uniform whether all pixels have one number; the caption is then that number, and the
   *     picture is blank
   */
  public record Thumbnail(Picture picture, String caption, boolean uniform) {}

  /** What a thumbnail was drawn from, and the time budget that it had. */
  private record Done(List<Object> key, double nanos) {}

  /** The pictures that one request asks for. Some of its nodes may have none. */
  private record Batch(
      int ticket,
      List<Breadcrumb> trail,
      double time,
      List<String> nodes,
      Map<String, PreviewRequest> requests) {}

  public Thumbnails(
      Document document,
      ViewSettings viewSettings,
      PreviewScheduler preview,
      Executor owner,
      Runnable listener) {
    this.preview = preview;
    this.document = document;
    this.viewSettings = viewSettings;
    this.owner = owner;
    this.listener = listener;
    worker = new BackgroundWorker("thumbnails", owner);
    outputCompiler = new OutputCompiler(document.compiler());
    renderer = new ProgressiveRenderer(() -> PreviewDevice.INTERPRETER, () -> {});
    document.on(Document.Event.VIEW, pictures::clear);
    document.on(Document.Event.TEXT, worker::interrupt);
    document.on(Document.Event.GRAPH, this::outdate);
    viewSettings.onChange(this::outdate);
    document.on(Document.Event.DRAG, this::request);
  }

  /** The last good picture of a node. */
  public @Nullable Thumbnail get(String id) {
    return pictures.get(id);
  }

  /** Says which nodes need a picture. With none, nothing is drawn. */
  public void show(List<String> ids) {
    visible = ids.stream().limit(MOST_AT_ONCE).toList();
    request();
  }

  public boolean isBusy() {
    return worker.isBusy();
  }

  private void outdate() {
    fresh.clear();
    request();
  }

  private void request() {
    int ticket = latest.incrementAndGet();
    GraphModel graph = document.graph();
    List<String> wanted =
        visible.stream().filter(id -> graph.has(id) && !fresh.contains(id)).toList();
    if (wanted.isEmpty() || document.isDragging() || !document.root().syntaxErrors().isEmpty()) {
      return;
    } else if (document.isPreviewCompiling()) {
      worker.run(PAUSE_MILLIS, () -> this::request);
      return;
    }
    pictures.keySet().removeIf(id -> !graph.has(id));
    if (pictures.size() > MOST_KEPT) {
      pictures.keySet().retainAll(visible);
      fresh.retainAll(visible);
    }
    List<Pin> all = pins(graph.nodes().stream().filter(NodeGeometry::hasThumbnail));
    if (all.size() <= FEW) {
      compiledOutputs = all;
    } else if (!compiledOutputs.containsAll(pins(wanted.stream().map(graph::node)))) {
      compiledOutputs = pins(visible.stream().filter(graph::has).map(graph::node));
    }
    var request = OutputCompiler.Request.of(document, compiledOutputs);
    PlaybackClock clock = viewSettings.clock();
    Function<Program, Settings> overrides = viewSettings.overrides();
    Map<String, Thumbnail> shown = Map.copyOf(pictures);
    worker.run(
        PAUSE_MILLIS,
        () -> {
          OutputCompiler.Result result =
              latest.get() == ticket ? outputCompiler.tap(request) : null;
          Map<String, PreviewRequest> requests = new LinkedHashMap<>();
          if (result != null) {
            PreviewSubject subject =
                result.subject().with(overrides.apply(result.subject().program()));
            drawnWith.keySet().retainAll(shown.keySet());
            for (int channel = 0; channel < result.outputs().size(); channel++) {
              requests.put(
                  result.outputs().get(channel).node(),
                  PreviewRequest.of(subject, channel, subject.fitting(WIDTH, HEIGHT)));
            }
            requests.keySet().retainAll(wanted);
          }
          var batch = new Batch(ticket, request.trail(), clock.seconds(), wanted, requests);
          draw(batch, QUICK_NANOS);
          return () -> refine(batch);
        });
  }

  private void refine(Batch batch) {
    if (isStale(batch)) {
      return;
    } else if (preview.comesFirst()) {
      worker.run(PAUSE_MILLIS, () -> () -> refine(batch));
      return;
    }
    worker.run(
        0,
        () -> {
          draw(batch, FINE_NANOS);
          return () -> fresh.addAll(isStale(batch) ? List.of() : batch.nodes());
        });
  }

  private boolean isStale(Batch batch) {
    return latest.get() != batch.ticket();
  }

  private static List<Pin> pins(Stream<GraphNode> nodes) {
    return nodes
        .map(
            node ->
                new Pin(
                    node.id(), node.outputs().isEmpty() ? "" : node.outputs().getFirst().name()))
        .toList();
  }

  private void draw(Batch batch, double nanos) {
    batch.requests().forEach((id, request) -> draw(batch, id, request, nanos));
  }

  private void draw(Batch batch, String id, PreviewRequest request, double nanos) {
    if (isStale(batch)) {
      return;
    }
    List<Object> key;
    PreviewResult drawn;
    try {
      key = renderer.keyOf(request, batch.time());
      Done done = drawnWith.get(id);
      if (done != null && done.key.equals(key) && done.nanos >= nanos) {
        return;
      }
      drawn =
          renderer.draw(
              request,
              batch.time(),
              new ProgressiveRenderer.Budget(
                  nanos, Integer.MAX_VALUE, false, () -> isStale(batch)));
    } catch (InputException | LaneRenderer.TooMuchWork e) {
      // The preview says why, if the picture needs this node. The old thumbnail stays.
      return;
    }
    if (drawn != null) {
      drawnWith.put(id, new Done(key, drawn.pass().coarseness() == 1 ? Double.MAX_VALUE : nanos));
      Thumbnail thumbnail =
          drawn.isOneNumber()
              ? new Thumbnail(new Picture(WIDTH, HEIGHT), drawn.probe(0, 0, 0), true)
              : new Thumbnail(drawn.outlined(), drawn.pass().range().words(), false);

      owner.execute(
          () -> {
            if (document.trail().equals(batch.trail())) {
              pictures.put(id, thumbnail);
              listener.run();
            }
          });
    }
  }

  @Override
  public void close() {
    latest.incrementAndGet();
    worker.close(renderer::close);
  }
}
