package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Point;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;
import javafx.scene.text.Font;
import org.jspecify.annotations.Nullable;

/**
 * One shape of the canvas, in pixels. Equal marks look alike, so a tile whose marks have not
 * changed is not drawn again.
 */
sealed interface Mark {
  /** No pixel outside it changes. */
  Box bounds();

  /** The pen is set up for the pixels of the whole canvas. */
  void paint(GraphicsContext pen);

  /** As much as a tile needs to know of it, given that its bounds meet the tile; null for none. */
  default @Nullable Mark within(Box tile) {
    return this;
  }

  /** A rectangle of whole pixels, which a software pipeline fills far faster than a shape. */
  record Block(Box bounds, Paint fill) implements Mark {
    @Override
    public void paint(GraphicsContext pen) {
      pen.setFill(fill);
      pen.fillRect(bounds.x(), bounds.y(), bounds.width(), bounds.height());
    }

    @Override
    public Mark within(Box tile) {
      return fill instanceof Color ? new Block(bounds.clipped(tile), fill) : this;
    }
  }

  /** A rounded box, or a disc if it is rounded all the way. */
  record Rounded(Box bounds, Paint fill, double diameter) implements Mark {
    @Override
    public void paint(GraphicsContext pen) {
      pen.setFill(fill);
      pen.fillRoundRect(
          bounds.x(), bounds.y(), bounds.width(), bounds.height(), diameter, diameter);
    }
  }

  record Diamond(Box bounds, Color fill) implements Mark {
    @Override
    public void paint(GraphicsContext pen) {
      double x = bounds.centre().x();
      double y = bounds.centre().y();
      pen.setFill(fill);
      pen.fillPolygon(
          new double[] {bounds.x(), x, bounds.right(), x},
          new double[] {y, bounds.y(), y, bounds.bottom()},
          4);
    }
  }

  /** Its font has the size for the screen: only text that is not scaled has its glyphs kept. */
  record Words(String text, Font font, Color color, Point baseline, double width) implements Mark {
    @Override
    public Box bounds() {
      return new Box(baseline.x(), baseline.y() - font.getSize(), width, font.getSize())
          .grown(font.getSize());
    }

    @Override
    public void paint(GraphicsContext pen) {
      pen.setFont(font);
      pen.setFill(color);
      pen.fillText(text, baseline.x(), baseline.y());
    }
  }

  /** The middle of an image, which covers a box without being stretched. */
  record Photo(Box bounds, Image image) implements Mark {
    @Override
    public void paint(GraphicsContext pen) {
      double scale =
          Math.min(image.getWidth() / bounds.width(), image.getHeight() / bounds.height());
      double width = bounds.width() * scale;
      double height = bounds.height() * scale;
      pen.drawImage(
          image,
          (image.getWidth() - width) / 2,
          (image.getHeight() - height) / 2,
          width,
          height,
          bounds.x(),
          bounds.y(),
          bounds.width(),
          bounds.height());
    }
  }

  record Stroke(Curve curve, Color color, double width) implements Mark {
    @Override
    public Box bounds() {
      return curve.bounds().grown(width);
    }

    @Override
    public void paint(GraphicsContext pen) {
      pen.beginPath();
      curve.trace(pen);
      pen.setStroke(color);
      pen.setLineWidth(width);
      pen.stroke();
    }

    @Override
    public @Nullable Mark within(Box tile) {
      return curve.passes(tile.grown(width)) ? this : null;
    }
  }
}
