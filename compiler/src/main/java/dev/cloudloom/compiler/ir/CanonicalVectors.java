package dev.cloudloom.compiler.ir;

import static dev.cloudloom.compiler.ir.Builder.require;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Builds swizzles, constructions and subscripts in one canonical form, so that {@code vec2(a, b).y}
 * is simply {@code b}. Each component is traced to the value that it comes from, and the vector is
 * put together again from those.
 */
final class CanonicalVectors {
  private static final List<List<Integer>> IN_ORDER =
      List.of(List.of(0), List.of(0, 1), List.of(0, 1, 2), List.of(0, 1, 2, 3));

  private final Builder ir;

  /** A component of a value that is neither a construction nor a swizzle. */
  private record Component(Value source, int index) {
    boolean is(Component other) {
      return source.equals(other.source) && index == other.index;
    }
  }

  CanonicalVectors(Builder ir) {
    this.ir = ir;
  }

  Value construct(Type type, List<Value> parts) {
    if (type instanceof Type.Vector(Scalar scalar, int width)) {
      if (parts.size() == 1
          && width > 1
          && parts.getFirst().type().equals(type.element())
          && isPlain(parts.getFirst())) {
        return whole(type, parts);
      }
      List<Component> traced = new ArrayList<>();
      for (Value part : parts) {
        require(part.type().scalar() == scalar, "a vector with ", part);
        traced.addAll(trace(part));
      }
      require(traced.size() == width || traced.size() == 1, "a vector of ", parts);
      return pack(traced.size() == 1 ? Collections.nCopies(width, traced.getFirst()) : traced);
    }
    if (type instanceof Type.Tuple) {
      return ir.intern(type, new Expr.Construct(type, parts), type);
    }
    require(
        Builder.types(parts).equals(Collections.nCopies(type.length(), type.element())),
        "an array or matrix of ",
        parts);
    return whole(type, parts);
  }

  Value swizzle(Value vector, List<Integer> components) {
    if (components.size() == 1 && isPlain(vector) && !vector.type().isScalar()) {
      require(components.getFirst() < vector.type().length(), "such a component of ", vector);
      return ir.intern(components, new Expr.Swizzle(vector, components), vector.type().element());
    }
    List<Component> all = trace(vector);
    List<Component> picked = new ArrayList<>();
    for (int component : components) {
      picked.add(all.get(component));
    }
    return pack(picked);
  }

  Value element(Value whole, Value index) {
    if (whole.type().isScalar()) {
      return whole;
    }
    if (index.expr() instanceof Expr.Constant(Literal known)) {
      // An index that is out of range can only be on a side of a choice that is never taken.
      int at = Math.clamp(known.bits(0), 0, whole.type().length() - 1);
      if (whole.type() instanceof Type.Vector) {
        return swizzle(whole, List.of(at));
      } else if (whole.expr() instanceof Expr.Constant(Literal literal)) {
        return ir.constant(literal.element(at));
      } else if (whole.expr() instanceof Expr.Construct) {
        return whole.operand(at);
      }
      return ir.intern(
          Expr.Element.class, new Expr.Element(whole, ir.integer(at)), whole.type().element());
    }
    if (whole.type() instanceof Type.Array
        && whole.expr() instanceof Expr.Construct(_, List<Value> parts)
        && parts.getFirst().expr() instanceof Expr.Swizzle(Value first, List<Integer> components)
        && first.expr() instanceof Expr.Element(Value source, _)
        && source.type() instanceof Type.Array
        && parts.equals(ir.elements(source).stream().map(it -> swizzle(it, components)).toList())) {
      // An array of colours that stands for one of vec3s is not copied to be indexed.
      return swizzle(element(source, index), components);
    }
    return ir.intern(Expr.Element.class, new Expr.Element(whole, index), whole.type().element());
  }

  /** Whether it is the source of its own components, so that there is nothing to trace. */
  private static boolean isPlain(Value value) {
    Expr expr = value.expr();
    return value.type() instanceof Type.Vector
        && !(expr instanceof Expr.Construct
            || expr instanceof Expr.Swizzle
            || expr instanceof Expr.Constant);
  }

  private List<Component> trace(Value vector) {
    require(vector.type() instanceof Type.Vector, "components of ", vector);
    int width = vector.type().length();
    List<Component> traced = new ArrayList<>(width);
    switch (vector.expr()) {
      case Expr.Construct construct -> {
        while (traced.size() < width) {
          construct.operands().forEach(part -> traced.addAll(trace(part)));
        }
      }
      case Expr.Swizzle(Value source, List<Integer> components) ->
          components.forEach(component -> traced.add(new Component(source, component)));
      case Expr.Constant(Literal literal) -> {
        for (int i = 0; i < width; i++) {
          traced.add(new Component(ir.constant(literal.element(i)), 0));
        }
      }
      default -> {
        for (int i = 0; i < width; i++) {
          traced.add(new Component(vector, i));
        }
      }
    }
    return traced;
  }

  private Value pack(List<Component> traced) {
    Type type = traced.getFirst().source().type().scalar().times(traced.size());
    boolean spread = true;
    for (Component component : traced) {
      spread &= component.is(traced.getFirst());
    }
    List<Component> distinct = spread ? traced.subList(0, 1) : traced;
    List<Value> parts = new ArrayList<>();
    for (int i = 0; i < distinct.size(); ) {
      Value source = distinct.get(i).source();
      List<Integer> run = new ArrayList<>();
      do {
        run.add(distinct.get(i++).index());
      } while (i < distinct.size()
          && distinct.get(i).source().equals(source)
          && !source.type().isScalar());
      boolean entire = run.equals(IN_ORDER.get(source.type().length() - 1));
      Type part = type.scalar().times(run.size());
      List<Integer> order = List.copyOf(run);
      parts.add(entire ? source : ir.intern(order, new Expr.Swizzle(source, order), part));
    }
    return parts.getFirst().type().equals(type) ? parts.getFirst() : whole(type, parts);
  }

  /** A constant if all the parts are. */
  private Value whole(Type type, List<Value> parts) {
    int[] bits = new int[type.components()];
    for (int filled = 0, i = 0; filled < bits.length; i++) {
      Literal part = parts.get(i % parts.size()).literal();
      if (part == null) {
        return ir.intern(type, new Expr.Construct(type, ValueList.copyOf(parts)), type);
      }
      for (int component = 0; component < part.type().components(); component++) {
        bits[filled++] = part.bits(component);
      }
    }
    return ir.constant(Literal.ofBits(type, bits));
  }
}
