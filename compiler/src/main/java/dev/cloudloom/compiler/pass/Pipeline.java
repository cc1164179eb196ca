package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.grammar.InputException;
import java.util.List;

/** The shared passes, in order. Each list of roots that leaves here has been validated. */
public final class Pipeline {
  private Pipeline() {}

  /**
   * The front end's last step, after which the IR is valid but not optimised.
   *
   * @throws InputException for each loop whose count has no bound, or a misplaced derivative
   */
  public static List<Value> bound(List<Value> roots) {
    return validated(Derivatives.expose(BoundLoops.apply(roots)));
  }

  /** For code that people read: vectors stay, and so do the functions that are worth a name. */
  public static List<Value> forShaders(List<Value> roots) {
    // Small functions go first, so that most of what follows happens within one body.
    roots = Inline.small(roots);
    roots = tidy(roots);
    roots = tidyChanges(roots, Subscripts.inShader(roots));
    roots = tidyChanges(roots, Specialise.apply(roots));
    // Specialising shrinks functions, and shows which ones hide work that a table could hold.
    List<Value> opened = Inline.hidingTables(Inline.sharingWork(Inline.small(roots)));
    return validated(tidyChanges(roots, LastTurn.apply(opened)));
  }

  /** The last steps for a shader, whose control flow other analyses could not see through. */
  public static List<Value> withShortcuts(List<Value> roots) {
    // A search also passes over the turns that a guard or a shortcut makes cheap.
    List<Value> shorter = Search.apply(Shortcuts.inShader(Guards.inShader(roots)));
    // Last, since the range of a vector says little about each octave in it.
    shorter = Abreast.apply(shorter);
    return shorter.equals(roots) ? roots : validated(shorter);
  }

  /**
   * For code that works on lanes: no calls, core primitives and costly derivatives only, and one
   * root for each component of each root. Every value is a scalar, but for uniforms, inputs and
   * image sizes under a swizzle, and constant or collected arrays under an index.
   */
  public static List<Value> forKernels(List<Value> roots) {
    roots = Differences.whereCheap(Inline.all(roots));
    // Before composites are expanded, while their ranges are known best; it also finds the
    // constant counts that unrolling needs.
    roots = tidy(roots);
    roots = tidyChanges(roots, Subscripts.inKernel(roots));
    roots = Unroll.apply(Prune.apply(LastTurn.apply(roots)));
    // Once octaves are terms of their own, and while thresholds and blends are still words.
    roots = Shortcuts.inKernel(roots);
    roots = Scalarise.apply(Expand.apply(roots));
    // Again, now that each component has a range and a liveness of its own.
    roots = Simplify.apply(tidy(roots));
    return validated(Tabulate.all(roots));
  }

  private static List<Value> tidy(List<Value> roots) {
    return Prune.apply(Simplify.apply(roots));
  }

  /** A pass that finds nothing to do gives back the roots that it was given. */
  private static List<Value> tidyChanges(List<Value> tidy, List<Value> changed) {
    return changed.equals(tidy) ? tidy : tidy(changed);
  }

  private static List<Value> validated(List<Value> roots) {
    Validator.check(roots);
    return roots;
  }
}
