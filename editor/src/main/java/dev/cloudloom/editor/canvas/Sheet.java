package dev.cloudloom.editor.canvas;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.graph.Box;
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

/**
 * The pixels of a graph view, as tiles. Panning slides them, and any other change draws only those
 * whose marks differ, which is what keeps it smooth without a GPU.
 */
final class Sheet extends Pane {
  private static final int SIDE = 192;

  /** Lists what can be seen in a part of the layout, from back to front. */
  interface Artist {
    void paint(Brush brush, Box part);
  }

  private final Artist artist;
  private final Group sliding = new Group();

  /** By their pixels, counted from the layout's origin. */
  private final Map<Box, Tile> tiles = new HashMap<>();

  private final Deque<Tile> spare = new ArrayDeque<>();
  private double zoom;

  private static final class Tile {
    // Neighbours overlap by a pixel, or a screen of fractional scale would show their seams.
    final Canvas canvas = new Canvas(SIDE + 1, SIDE + 1);
    List<Mark> marks = List.of();
  }

  Sheet(Artist artist) {
    this.artist = artist;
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
  void show(Camera camera, boolean changed) {
    boolean stale = changed || camera.zoom() != zoom;
    zoom = camera.zoom();
    sliding.setTranslateX(camera.left());
    sliding.setTranslateY(camera.top());
    var view = new Box(-camera.left(), -camera.top(), getWidth(), getHeight());
    List<Box> wanted = covering(view);
    tiles.keySet().stream()
        .filter(place -> stale ? !wanted.contains(place) : !view.grown(SIDE).meets(place))
        .toList()
        .forEach(this::retire);
    List<Box> due = wanted.stream().filter(place -> stale || !tiles.containsKey(place)).toList();
    due.stream()
        .reduce(Box::union)
        .ifPresent(
            all -> {
              var origin = new Camera(0, 0, zoom);
              var brush = new Brush(new ArrayList<>(), origin, 1);
              artist.paint(brush, origin.toWorld(all.grown(2)));
              List<Box> bounds = brush.marks().stream().map(Mark::bounds).toList();
              due.forEach(place -> paint(place, within(place, brush.marks(), bounds)));
            });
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

  private static List<Mark> within(Box place, List<Mark> marks, List<Box> bounds) {
    List<Mark> own = new ArrayList<>();
    for (int i = 0; i < marks.size(); i++) {
      Mark part = bounds.get(i).meets(place) ? marks.get(i).within(place) : null;
      if (part != null) {
        own.add(part);
      }
    }
    return own;
  }

  private void paint(Box place, List<Mark> marks) {
    Tile tile = tiles.computeIfAbsent(place, this::hire);
    if (!marks.equals(tile.marks)) {
      tile.marks = marks;
      GraphicsContext pen = tile.canvas.getGraphicsContext2D();
      // Clearing all of a canvas also drops whatever it has not drawn yet.
      pen.setTransform(1, 0, 0, 1, 0, 0);
      pen.clearRect(0, 0, place.width(), place.height());
      pen.translate(-place.x(), -place.y());
      marks.forEach(mark -> mark.paint(pen));
    }
  }

  private Tile hire(Box place) {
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

  private void retire(Box place) {
    Tile tile = requireNonNull(tiles.remove(place));
    tile.canvas.setVisible(false);
    spare.push(tile);
  }
}
