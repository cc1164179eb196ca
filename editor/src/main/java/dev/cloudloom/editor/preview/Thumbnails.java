package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.GraphModel;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Pin;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.editor.document.Crumb;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.Lane;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.lanes.LaneRenderer;
import java.util.HashMap;
import java.util.HashSet;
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
 * no driver has to compile them, and they wait for a pause, so the preview comes first.
 */
public final class Thumbnails implements AutoCloseable {
  public static final int WIDTH = (int) (Geometry.WIDTH - 2 * Geometry.PADDING);
  public static final int HEIGHT = (int) Geometry.THUMBNAIL;

  private static final int PAUSE_MILLIS = 250;

  /** The time for each picture: all get a quick one, then those that were coarse a better. */
  private static final List<Double> BUDGETS_NANOS = List.of(80e6, 2.5e9);

  /** Up to this many nodes, the program has them all, and panning compiles nothing. */
  private static final int FEW = 48;

  private static final int MOST_AT_ONCE = 120;
  private static final int MOST_KEPT = 1000;

  private final Document document;
  private final Viewing viewing;
  private final Executor owner;
  private final Runnable listener;
  private final Lane lane;
  private final Tapper tapper;
  private final Easel easel;
  private final AtomicInteger latest = new AtomicInteger();
  private final Map<String, Thumbnail> pictures = new HashMap<>();

  /** The nodes whose pictures, or lack of one, are up to date. */
  private final Set<String> fresh = new HashSet<>();

  private List<String> visible = List.of();
  private List<Pin> sheet = List.of();

  /** Only the lane touches this: the subject and the time that each node was last drawn with. */
  private final Map<String, Done> drawnWith = new HashMap<>();

  /**
   * What a node shows.
   *
   * @param caption the levels of a number, unless they are 0..1
   * @param uniform whether all pixels have one number; the caption is then that, and the picture
   *     blank
   */
  public record Thumbnail(Picture picture, String caption, boolean uniform) {}

  /** What a picture is of, and the largest budget that would not better it. */
  private record Done(List<Object> key, double nanos) {}

  public Thumbnails(Document document, Viewing viewing, Executor owner, Runnable listener) {
    this.document = document;
    this.viewing = viewing;
    this.owner = owner;
    this.listener = listener;
    lane = new Lane("thumbnails", owner);
    tapper = new Tapper(document.compiler());
    easel = new Easel(() -> Device.INTERPRETER, () -> {});
    document.on(Document.Event.VIEW, pictures::clear);
    document.on(Document.Event.GRAPH, this::outdate);
    viewing.onChange(this::outdate);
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
    return lane.isBusy();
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
    if (wanted.isEmpty() || !document.root().syntaxErrors().isEmpty()) {
      return;
    }
    pictures.keySet().removeIf(id -> !graph.has(id));
    if (pictures.size() > MOST_KEPT) {
      pictures.keySet().retainAll(visible);
      fresh.retainAll(visible);
    }
    List<Pin> all = pins(graph.nodes().stream().filter(Geometry::hasThumbnail));
    if (all.size() <= FEW) {
      sheet = all;
    } else if (!sheet.containsAll(pins(wanted.stream().map(graph::node)))) {
      sheet = pins(visible.stream().filter(graph::has).map(graph::node));
    }
    var request = Tapper.Request.of(document, sheet);
    Clock clock = viewing.clock();
    Function<Program, Settings> overrides = viewing.overrides();
    Map<String, Thumbnail> shown = Map.copyOf(pictures);
    lane.run(
        PAUSE_MILLIS,
        () -> {
          Tapper.Result result = latest.get() == ticket ? tapper.tap(request) : null;
          if (result != null) {
            Subject subject = result.subject().with(overrides.apply(result.subject().program()));
            drawnWith.keySet().retainAll(shown.keySet());
            for (double nanos : BUDGETS_NANOS) {
              for (int channel = 0;
                  channel < result.outputs().size() && latest.get() == ticket;
                  channel++) {
                String id = result.outputs().get(channel).node();
                if (wanted.contains(id)) {
                  draw(
                      ticket,
                      request.trail(),
                      id,
                      Shot.of(subject, channel, subject.covering(WIDTH, HEIGHT)),
                      (float) clock.seconds(),
                      nanos);
                }
              }
            }
          }
          return () -> {
            if (latest.get() == ticket) {
              fresh.addAll(wanted);
            }
          };
        });
  }

  private static List<Pin> pins(Stream<GraphNode> nodes) {
    return nodes
        .map(
            node ->
                new Pin(
                    node.id(), node.outputs().isEmpty() ? "" : node.outputs().getFirst().name()))
        .toList();
  }

  private void draw(int ticket, List<Crumb> trail, String id, Shot shot, float time, double nanos) {
    List<Object> key =
        List.of(shot.subject().channels().get(shot.channel()), shot.subject().settings(), time);
    Done done = drawnWith.get(id);
    if (done != null && done.key.equals(key) && done.nanos >= nanos) {
      return;
    }
    Drawn drawn;
    try {
      drawn =
          easel.draw(
              shot,
              time,
              new Easel.Effort(nanos, Integer.MAX_VALUE, false, () -> latest.get() != ticket));
    } catch (InputException | LaneRenderer.TooMuchWork e) {
      // The preview says why, if the picture needs this node. The old thumbnail stays.
      return;
    }
    if (drawn != null) {
      drawnWith.put(id, new Done(key, drawn.pass().coarseness() == 1 ? Double.MAX_VALUE : nanos));
      Thumbnail thumbnail =
          drawn.isOneNumber()
              ? new Thumbnail(new Picture(WIDTH, HEIGHT), drawn.probe(0, 0, 0), true)
              : new Thumbnail(
                  drawn.pass().pictures().getFirst(), drawn.pass().levels().words(), false);

      owner.execute(
          () -> {
            if (document.trail().equals(trail)) {
              pictures.put(id, thumbnail);
              listener.run();
            }
          });
    }
  }

  @Override
  public void close() {
    latest.incrementAndGet();
    lane.close(easel::close);
  }
}
