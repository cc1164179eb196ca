package dev.cloudloom.compiler;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a caller changes about a graph. Both end up in the program's defaults.
 *
 * @param preset the name of the preset to start from
 * @param assignments {@code NAME=VALUE} texts for parameters, options and the preview's scene; they
 *     win over the preset
 */
public record Overrides(@Nullable String preset, List<String> assignments) {
  public static final Overrides NONE = new Overrides(null, List.of());

  public static Overrides of(String... assignments) {
    return new Overrides(null, List.of(assignments));
  }
}
