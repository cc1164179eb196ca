package dev.cloudloom.kernel.flat;

import dev.cloudloom.compiler.ir.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a tile puts out.
 *
 * @param pixel each pixel's colour
 * @param fill null if no tile can be flat
 */
public record Outputs(List<Value> pixel, @Nullable Fill fill) {
  /** A tile's one colour, and the bool that says whether it has only that. They read no pixel. */
  public record Fill(List<Value> colour, Value flat) {
    public List<Value> roots() {
      return Stream.concat(colour.stream(), Stream.of(flat)).toList();
    }
  }

  public List<Value> roots() {
    return fill == null ? pixel : Stream.concat(pixel.stream(), fill.roots().stream()).toList();
  }

  /** The same outputs of a rewritten program. */
  public Outputs with(List<Value> roots) {
    int channels = pixel.size();
    return new Outputs(
        roots.subList(0, channels),
        fill == null ? null : new Fill(roots.subList(channels, roots.size() - 1), roots.getLast()));
  }
}
