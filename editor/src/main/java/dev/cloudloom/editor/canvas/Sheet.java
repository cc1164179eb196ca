package dev.cloudloom.editor.canvas;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Point;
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
 * The pixels of a graph view. Panning slides what is already drawn, and draws only the tiles that
 * come into view, which is what keeps it smooth without a GPU. Any other change draws all of it
 * again.
 */
final class Sheet extends Pane {
  private static final int TILE = 256;

  /** Draws the part of the layout that a camera shows at a size. */
  interface Artist {
    void paint(GraphicsContext pen, Camera camera, double width, double height);
  }

  private final Artist artist;
  private final Canvas whole = new Canvas();
  private final Group sliding = new Group(whole);
  private final Map<Point, Canvas> tiles = new HashMap<>();
  private final Deque<Canvas> spare = new ArrayDeque<>();

  /** What {@link #whole} was drawn with. Tiles lie around it, in its pixels. */
  private Camera drawn = new Camera(0, 0, 0);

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

  void paint(Camera camera) {
    drawn = camera;
    List.copyOf(tiles.keySet()).forEach(this::retire);
    sliding.setTranslateX(0);
    sliding.setTranslateY(0);
    whole.setWidth(getWidth());
    whole.setHeight(getHeight());
    artist.paint(whole.getGraphicsContext2D(), camera, getWidth(), getHeight());
  }

  /** Follows a camera, given that nothing else has changed. */
  void slide(Camera camera) {
    if (camera.zoom() != drawn.zoom()) {
      paint(camera);
      return;
    }
    var view =
        new Box(drawn.left() - camera.left(), drawn.top() - camera.top(), getWidth(), getHeight());
    sliding.setTranslateX(-view.x());
    sliding.setTranslateY(-view.y());
    // Tiles divide the first canvas evenly, so that none overlaps it.
    double width = Math.ceil(getWidth() / Math.ceil(getWidth() / TILE));
    double height = Math.ceil(getHeight() / Math.ceil(getHeight() / TILE));
    tiles.keySet().stream()
        .filter(corner -> !view.grown(TILE).meets(new Box(corner.x(), corner.y(), width, height)))
        .toList()
        .forEach(this::retire);
    for (double y : starts(view.y(), view.bottom(), getHeight(), height)) {
      for (double x : starts(view.x(), view.right(), getWidth(), width)) {
        boolean covered = x >= 0 && x < getWidth() && y >= 0 && y < getHeight();
        if (!covered) {
          tiles.computeIfAbsent(new Point(x, y), corner -> tile(corner, width, height));
        }
      }
    }
  }

  /** Where tiles start along one axis. Those past the first canvas start again at its edge. */
  private static List<Double> starts(double from, double to, double edge, double step) {
    List<Double> starts = new ArrayList<>();
    double at =
        from < edge
            ? Math.floor(from / step) * step
            : edge + Math.floor((from - edge) / step) * step;
    for (; at < to; at = at < edge ? Math.min(at + step, edge) : at + step) {
      starts.add(at);
    }
    return starts;
  }

  private Canvas tile(Point corner, double width, double height) {
    Canvas tile = spare.isEmpty() ? new Canvas() : spare.pop();
    tile.setWidth(width);
    tile.setHeight(height);
    tile.relocate(corner.x(), corner.y());
    artist.paint(
        tile.getGraphicsContext2D(), drawn.panned(-corner.x(), -corner.y()), width, height);
    sliding.getChildren().add(tile);
    return tile;
  }

  private void retire(Point corner) {
    Canvas tile = requireNonNull(tiles.remove(corner));
    sliding.getChildren().remove(tile);
    spare.push(tile);
  }
}
