package dev.cloudloom.kernel.flat;

import dev.cloudloom.compiler.ir.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a tile puts out.
 *
 * @param pixel red, green, blue and alpha; and, once they have been packed, their ARGB
 * @param fill null if no tile can be flat
 */
public record TileOutputs(List<Value> pixel, @Nullable Fill fill) {
  /** A tile's one colour, and the bool that says whether it has only that. They read no pixel. */
  public record Fill(List<Value> colour, Value flat) {
    public List<Value> roots() {
      return Stream.concat(colour.stream(), Stream.of(flat)).toList();
    }
  }

  public List<Value> roots() {
    return fill == null ? pixel : Stream.concat(pixel.stream(), fill.roots().stream()).toList();
  }

  /** The pixel's red, green, blue and alpha. */
  public List<Value> rgba() {
    return pixel.subList(0, 4);
  }

  /** The inverse of {@link #roots}. */
  public static TileOutputs of(List<Value> roots) {
    if (roots.size() <= 5) {
      return new TileOutputs(roots, null);
    }
    int channels = roots.size() / 2;
    return new TileOutputs(
        roots.subList(0, channels),
        new Fill(roots.subList(channels, 2 * channels), roots.getLast()));
  }
}
