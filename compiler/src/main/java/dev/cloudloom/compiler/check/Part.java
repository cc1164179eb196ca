package dev.cloudloom.compiler.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of an instance, or the default of one input. They are checked apart, since a default
 * need not suit a type that it is never used at. A recursion is a cycle of parts.
 */
final class Part {
  final Instance node;

  /** The input's position, or -1 for the body. */
  final int input;

  final List<Ordering.Edge<Part>> uses = new ArrayList<>();

  /**
   * Whether it, or what it calls, may need an input to be constant, as for a resource or a limit.
   */
  boolean needsConstants;

  /** Whether it, or what it calls, has a loop whose count is not written out. */
  boolean countsTurns;

  /** Whether it, or what it calls, bakes a texture. */
  boolean bakes;

  /** Null until it has been checked, and again if it turns out to be recursive. */
  @Nullable Block checked;

  Part(Instance node, int input) {
    this.node = node;
    this.input = input;
  }

  Block block() {
    if (checked == null) {
      throw Refusal.silent();
    }
    return checked;
  }
}
