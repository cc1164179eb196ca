package dev.cloudloom.compiler.typed;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.resolve.TopologicalSort;
import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The body of a node instance, or the default of one of its inputs, which is checked some time
 * after a call has asked for it. They are checked apart, since a default need not suit a type that
 * it is never used at. A recursion is a cycle of these.
 */
public final class DeferredBlock {
  /** Something that the block, or what it calls, does, and that lowering must allow for. */
  public enum Trait {
    /** An input may have to be constant, as for a resource or a loop's limit. */
    NEEDS_CONSTANTS,
    /** It has a loop whose count is not written out. */
    COMPUTED_LOOP_COUNT,
    /** It bakes a texture. */
    BAKES
  }

  private final NodeInstance node;
  private final @Nullable Symbol input;
  private final List<TopologicalSort.Edge<DeferredBlock>> uses = new ArrayList<>();
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private @Nullable TypedBlock checked;

  DeferredBlock(NodeInstance node, @Nullable Symbol input) {
    this.node = node;
    this.input = input;
  }

  public NodeInstance node() {
    return node;
  }

  /** The input that this is the default of; null for the body. */
  public @Nullable Symbol input() {
    return input;
  }

  /** The bodies and defaults that its calls need. */
  public List<TopologicalSort.Edge<DeferredBlock>> uses() {
    return uses;
  }

  public void addUse(DeferredBlock used, Span call) {
    uses.add(new TopologicalSort.Edge<>(used, call));
  }

  public void add(Trait trait) {
    traits.add(trait);
  }

  /** Takes on the traits of what it uses, which must have done so already. */
  public void inheritTraits() {
    uses.forEach(use -> traits.addAll(use.target().traits));
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Null takes the result back, from a block that has turned out to be recursive. */
  public void setChecked(@Nullable TypedBlock block) {
    checked = block;
  }

  TypedBlock block() {
    if (checked == null) {
      throw CompileException.silent();
    }
    return checked;
  }
}
