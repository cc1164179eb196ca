package dev.cloudloom.compiler.typed;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.resolve.CompilationUnit;
import dev.cloudloom.compiler.resolve.NodeDeclaration;
import dev.cloudloom.compiler.typed.DeferredBlock.Trait;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.compiler.types.ValueType.Numeric;
import dev.cloudloom.grammar.syntax.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A node with a type for each of its type variables. Equal only to itself. */
public final class NodeInstance {
  private final NodeDeclaration declaration;
  private final Map<String, ValueType> types;
  private final DeferredBlock body = new DeferredBlock(this, null);
  private final Map<Symbol, DeferredBlock> defaults = new HashMap<>();
  private final Map<Symbol, TypedRange> bounds = new HashMap<>();
  private final List<Symbol> inputs;
  private final ValueType result;

  public NodeInstance(
      NodeDeclaration declaration,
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
    return declaration.syntax();
  }

  public CompilationUnit unit() {
    return declaration.unit();
  }

  public List<Symbol> inputs() {
    return inputs;
  }

  /** What its type variables stand for. */
  public Map<String, ValueType> types() {
    return types;
  }

  public DeferredBlock deferredBody() {
    return body;
  }

  /** An input's default, which is passed to {@code ifNew} the first time that it is asked for. */
  public DeferredBlock deferredDefault(Symbol input, Consumer<DeferredBlock> ifNew) {
    return defaults.computeIfAbsent(
        input,
        _ -> {
          DeferredBlock block = new DeferredBlock(this, input);
          ifNew.accept(block);
          return block;
        });
  }

  public void setBounds(Symbol input, TypedRange range) {
    bounds.put(input, range);
  }

  public ValueType result() {
    return result;
  }

  /** Its bindings, and a result for each output. A primitive has neither. */
  public TypedBlock body() {
    return body.block();
  }

  /** The default of an input, if some call leaves it out or the node's file is being checked. */
  public Optional<TypedExpression> defaultOf(Symbol input) {
    return Optional.ofNullable(defaults.get(input)).map(part -> part.block().results().getFirst());
  }

  public @Nullable TypedRange boundsOf(Symbol input) {
    return bounds.get(input);
  }

  /** Whether lowering should see all that it can of the arguments, since a bake may read them. */
  public boolean bakes() {
    return body.has(Trait.BAKES);
  }

  /** Whether lowering should see a constant that arrives at this input, and not just a variable. */
  public boolean wantsConstant(Symbol input) {
    return body.has(Trait.NEEDS_CONSTANTS)
        || (body.has(Trait.COMPUTED_LOOP_COUNT)
            && input.type() instanceof Numeric numeric
            && numeric.scalar() != Scalar.FLOAT);
  }
}
