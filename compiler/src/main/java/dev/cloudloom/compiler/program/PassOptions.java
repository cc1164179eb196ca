package dev.cloudloom.compiler.program;

import java.util.List;

/**
 * Which optimisations run on a program. Turning some off is a way round a driver that dislikes a
 * rewrite; the passes that a target requires run regardless.
 *
 * @param skipped names of passes
 */
public record PassOptions(boolean optimise, List<String> skipped) {
  public static final PassOptions ALL = new PassOptions(true, List.of());

  /** Sorted, since the text of a program is part of the key of its cached kernel. */
  public PassOptions {
    skipped = skipped.stream().distinct().sorted().toList();
  }

  public boolean allows(String optimisation) {
    return optimise && !skipped.contains(optimisation);
  }
}
