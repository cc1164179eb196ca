package dev.cloudloom.compiler.pass.legalise;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Splits vectors, matrices and arrays into scalars, because a kernel's vectors run across pixels
 * and each lane holds one number. Each root becomes one root for each of its components.
 *
 * <pre>{@code
 * before: c = a + b * 2                            // vec2
 * after:  c_x = a_x + b_x * 2;  c_y = a_y + b_y * 2
 * }</pre>
 *
 * <p>Each old value is rewritten as a construction of new scalars. The builder sees through those,
 * so none is left at the end.
 */
public final class Scalarise extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.required(
          "scalarise",
          Scalarise::apply,
          IrProperty.NO_CALLS,
          IrProperty.NO_COMPOSITES,
          IrProperty.NO_TABLES);

  private final Map<Value, Value> variables = new HashMap<>();

  private Scalarise() {}

  /** The components of all the roots, in order. */
  private static List<Value> apply(List<Value> roots) {
    Scalarise pass = new Scalarise();
    return pass.split(pass.run(roots));
  }

  @Override
  protected void declare(Value old, Scope fresh) {
    List<Value> scalars = new ArrayList<>();
    for (int i = 0; i < old.type().components(); i++) {
      String name = componentName(requireNonNull(old.name()), old.type(), i);
      scalars.add(ir.variable(fresh, name, old.type().scalar().times(1)));
    }
    variables.put(old, join(old.type(), scalars.iterator()));
  }

  @Override
  protected Value rewrite(Value old) {
    Value fresh =
        switch (old.expr()) {
          case Expr.Variable variable -> {
            scope(variable.scope());
            yield requireNonNull(variables.get(old));
          }
          case Expr.Apply(Op op, List<Value> operands)
              when op != Op.TEXTURE_SIZE && op != Op.FETCH ->
              apply(op, get(operands), old.type());
          case Expr.Element(Value whole, Value index) -> element(get(whole), get(index));
          case Expr.Loop loop -> loop(loop);
          default -> super.rewrite(old);
        };
    String name = old.name();
    if (name != null && old.type() instanceof Type.Vector && !old.type().isScalar()) {
      List<Value> components = ir.elements(fresh);
      for (int i = 0; i < components.size(); i++) {
        if (components.get(i).name() == null) {
          ir.name(components.get(i), componentName(name, old.type(), i));
        }
      }
    }
    return fresh;
  }

  private Value apply(Op op, List<Value> operands, Type type) {
    List<List<Value>> parts = operands.stream().map(operand -> split(List.of(operand))).toList();
    List<Value> scalars = new ArrayList<>();
    for (int i = 0; i < type.components(); i++) {
      List<Value> component = new ArrayList<>();
      for (List<Value> part : parts) {
        component.add(part.get(part.size() == 1 ? 0 : i));
      }
      scalars.add(ir.apply(op, component));
    }
    return join(type, scalars.iterator());
  }

  /** Constants become an array for each component; anything else, a chain of choices. */
  private Value element(Value whole, Value index) {
    if (index.literal() != null) {
      return ir.element(whole, index);
    }
    Type type = whole.type().element();
    List<Value> elements = ir.elements(whole);
    if (!(whole.expr() instanceof Expr.Constant(Literal literal))) {
      Value picked = elements.getFirst();
      for (int i = 1; i < elements.size(); i++) {
        Value here = ir.apply(Op.EQUAL, index, ir.integer(i));
        picked = apply(Op.SELECT, List.of(here, elements.get(i), picked), type);
      }
      return picked;
    }
    List<Value> scalars = new ArrayList<>();
    for (int component = 0; component < type.components(); component++) {
      int[] bits = new int[elements.size()];
      for (int i = 0; i < bits.length; i++) {
        bits[i] = literal.bits(i * type.components() + component);
      }
      Type array = new Type.Array(type.scalar().times(1), bits.length);
      scalars.add(ir.element(ir.constant(Literal.ofBits(array, bits)), index));
    }
    return join(type, scalars.iterator());
  }

  private Value loop(Expr.Loop old) {
    Expr.Loop loop = copy(old);
    Value scalar =
        ir.loop(
            new Expr.Loop(
                loop.scope(),
                loop.count(),
                loop.limit(),
                split(loop.initial()),
                split(loop.next()),
                loop.until(),
                List.of()));
    Iterator<Value> results = ir.results(scalar).iterator();
    return ir.tuple(old.initial().stream().map(start -> join(start.type(), results)).toList());
  }

  private List<Value> split(List<Value> values) {
    List<Value> scalars = new ArrayList<>();
    for (Value value : values) {
      scalars.addAll(value.type().isScalar() ? List.of(value) : split(ir.elements(value)));
    }
    return scalars;
  }

  private Value join(Type type, Iterator<Value> scalars) {
    if (type.isScalar()) {
      return scalars.next();
    }
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < type.length(); i++) {
      elements.add(join(type.element(), scalars));
    }
    return ir.construct(type, elements);
  }

  private static String componentName(String name, Type type, int component) {
    if (type.isScalar()) {
      return name;
    }
    return type instanceof Type.Vector
        ? name + "_" + "xyzw".charAt(component)
        : name + "_" + component;
  }
}
