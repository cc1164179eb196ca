package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.ir.Parameter;
import java.util.List;
import java.util.Set;

/**
 * What a clock has decided from a whole picture. A query or a cache sees only a part of that
 * picture, and takes these over so that it moves alike.
 *
 * @param scales the parameters that stretch a distance already covered, so that changing one may
 *     move the picture far. No rate reads them
 * @param restarting the fingerprints of the motions that are left to {@link RestartLattices}
 */
public record ClockChoices(List<Parameter> scales, Set<String> restarting) {
  public static final ClockChoices NONE = new ClockChoices(List.of(), Set.of());
}
