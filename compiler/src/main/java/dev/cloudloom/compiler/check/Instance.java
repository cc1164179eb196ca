package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.check.ValueType.Numeric;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.grammar.syntax.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node with a type for each of its type variables. Equal only to itself. */
public final class Instance {
  final Declaration declaration;
  final Map<String, ValueType> types;
  final Part body = new Part(this, -1);
  final Map<Symbol, Part> defaults = new HashMap<>();
  final Map<Symbol, Bounds> bounds = new HashMap<>();
  private final List<Symbol> inputs;
  private final ValueType result;

  Instance(
      Declaration declaration,
      Map<String, ValueType> types,
      List<Symbol> inputs,
      ValueType result) {
    this.declaration = declaration;
    this.types = types;
    this.inputs = inputs;
    this.result = result;
  }

  public String name() {
    return declaration.name();
  }

  public Node syntax() {
    return declaration.syntax;
  }

  public Unit unit() {
    return declaration.unit;
  }

  public List<Symbol> inputs() {
    return inputs;
  }

  public ValueType result() {
    return result;
  }

  /** Its bindings, and a result for each output. A primitive has neither. */
  public Block body() {
    return body.block();
  }

  /** The default of an input, if some call leaves it out or the node's file is being checked. */
  public Optional<Term> defaultOf(Symbol input) {
    return Optional.ofNullable(defaults.get(input)).map(part -> part.block().results().getFirst());
  }

  public @Nullable Bounds boundsOf(Symbol input) {
    return bounds.get(input);
  }

  /** Whether lowering should see all that it can of the arguments, since a bake may read them. */
  public boolean bakes() {
    return body.bakes;
  }

  /** Whether lowering should see a constant that arrives at this input, and not just a variable. */
  public boolean wantsConstant(Symbol input) {
    return body.needsConstants
        || (body.countsTurns
            && input.type() instanceof Numeric numeric
            && numeric.scalar() != Scalar.FLOAT);
  }
}
