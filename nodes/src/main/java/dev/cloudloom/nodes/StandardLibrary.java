package dev.cloudloom.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloudloom.compiler.Library;
import dev.cloudloom.grammar.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** The nodes that come with Cloudloom. */
public final class StandardLibrary implements Library {
  /** In the catalogue's order. A class loader cannot list a folder, so a test compares the two. */
  private static final List<String> CATEGORIES =
      List.of(
          "math",
          "logic",
          "vector",
          "range",
          "easing",
          "coordinates",
          "time",
          "fields",
          "sprite",
          "hash",
          "noise",
          "simplex",
          "cellular",
          "fractal",
          "pattern",
          "shapes",
          "solids",
          "sdf",
          "scatter",
          "color",
          "color_space",
          "blend",
          "tone",
          "palette",
          "dither",
          "volume_bounds",
          "volume_shape",
          "volume_march",
          "volume_light",
          "sky");

  /** Read once, since an editor compiles after every change. */
  private final List<Source> sources =
      CATEGORIES.stream()
          .map(category -> category + ".cloud")
          .map(name -> new Source(name, new String(resource(name).orElseThrow(), UTF_8)))
          .toList();

  @Override
  public List<Source> sources() {
    return sources;
  }

  @Override
  public Optional<byte[]> resource(String name) {
    try (InputStream content = StandardLibrary.class.getResourceAsStream(name)) {
      return content == null ? Optional.empty() : Optional.of(content.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
