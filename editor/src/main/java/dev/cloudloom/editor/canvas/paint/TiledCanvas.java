package dev.cloudloom.editor.canvas.paint;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.editor.canvas.model.Camera;
import dev.cloudloom.editor.ui.CanvasPool;
import dev.cloudloom.graph.Box;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * The pixels of a graph view, as tiles. Panning slides them, and any other change draws only those
 * whose commands differ. That keeps it smooth without a GPU.
 */
public final class TiledCanvas extends Pane {
  private static final int SIDE = 192;
  private static final CanvasPool CANVASES = new CanvasPool();

  /** Lists what can be seen in a part of the layout, from back to front. */
  public interface Content {
    void paint(DisplayList display, Box part);
  }

  private final Content content;
  private final Group sliding = new Group();

  /** By their pixels, counted from the layout's origin. */
  private final Map<Box, Tile> tiles = new HashMap<>();

  private final Deque<Tile> spare = new ArrayDeque<>();
  private double zoom;

  private static final class Tile {
    final Canvas canvas = CANVASES.borrow();

    /** What is drawn on it; null until it has been cleared. */
    @Nullable List<DrawCommand> commands;

    Tile() {
      // Neighbours overlap by a pixel, or a screen of fractional scale would show their seams.
      canvas.setWidth(SIDE + 1);
      canvas.setHeight(SIDE + 1);
    }
  }

  public TiledCanvas(Content content) {
    this.content = content;
    var clip = new Rectangle();
    clip.widthProperty().bind(widthProperty());
    clip.heightProperty().bind(heightProperty());
    setClip(clip);
    sliding.setManaged(false);
    sliding.setMouseTransparent(true);
    getChildren().add(sliding);
  }

  /**
   * Shows what a camera sees.
   *
   * @param changed whether anything but the camera is new
   */
  public void show(Camera camera, boolean changed) {
    boolean stale = changed || camera.zoom() != zoom;
    zoom = camera.zoom();
    sliding.setTranslateX(camera.left());
    sliding.setTranslateY(camera.top());
    var view = new Box(-camera.left(), -camera.top(), getWidth(), getHeight());
    List<Box> wanted = covering(view);
    tiles.keySet().stream()
        .filter(place -> stale ? !wanted.contains(place) : !view.grown(SIDE).meets(place))
        .toList()
        .forEach(this::release);
    List<Box> due = wanted.stream().filter(place -> stale || !tiles.containsKey(place)).toList();
    due.stream()
        .reduce(Box::union)
        .ifPresent(
            all -> {
              var origin = new Camera(0, 0, zoom);
              var display = new DisplayList(new ArrayList<>(), origin, 1);
              content.paint(display, origin.toWorld(all.grown(2)));
              List<Box> bounds = display.commands().stream().map(DrawCommand::bounds).toList();
              due.forEach(place -> paint(place, within(place, display.commands(), bounds)));
            });
  }

  /** Gives every tile's canvas back to the pool. The next {@link #show} draws them all afresh. */
  public void releaseAll() {
    List.copyOf(tiles.keySet()).forEach(this::release);
    sliding.getChildren().clear();
    spare.forEach(tile -> CANVASES.giveBack(tile.canvas));
    spare.clear();
  }

  private static List<Box> covering(Box view) {
    List<Box> places = new ArrayList<>();
    for (long row = (long) Math.floor(view.y() / SIDE); row * SIDE < view.bottom(); row++) {
      for (long column = (long) Math.floor(view.x() / SIDE);
          column * SIDE < view.right();
          column++) {
        places.add(new Box((double) column * SIDE, (double) row * SIDE, SIDE + 1, SIDE + 1));
      }
    }
    return places;
  }

  private static List<DrawCommand> within(Box place, List<DrawCommand> commands, List<Box> bounds) {
    List<DrawCommand> own = new ArrayList<>();
    for (int i = 0; i < commands.size(); i++) {
      DrawCommand part = bounds.get(i).meets(place) ? commands.get(i).within(place) : null;
      if (part != null) {
        own.add(part);
      }
    }
    return own;
  }

  private void paint(Box place, List<DrawCommand> commands) {
    Tile tile = tiles.computeIfAbsent(place, this::acquire);
    if (!commands.equals(tile.commands)) {
      tile.commands = commands;
      GraphicsContext gc = tile.canvas.getGraphicsContext2D();
      // Clearing all of a canvas also drops whatever it has not drawn yet.
      gc.setTransform(1, 0, 0, 1, 0, 0);
      gc.clearRect(0, 0, place.width(), place.height());
      gc.translate(-place.x(), -place.y());
      commands.forEach(command -> command.paint(gc));
    }
  }

  private Tile acquire(Box place) {
    if (spare.isEmpty()) {
      spare.push(new Tile());
      sliding.getChildren().add(spare.getFirst().canvas);
    }
    Tile tile = spare.pop();
    tile.canvas.relocate(place.x(), place.y());
    // Neighbours smooth a curve differently where they overlap, so the same one must always win.
    tile.canvas.setViewOrder(-place.x() - place.y());
    tile.canvas.setVisible(true);
    return tile;
  }

  private void release(Box place) {
    Tile tile = requireNonNull(tiles.remove(place));
    tile.canvas.setVisible(false);
    spare.push(tile);
  }
}
