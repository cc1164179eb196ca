package dev.cloudloom.compiler.types;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import java.util.List;
import java.util.Locale;

/** A type of the language. Each prints as it is written. */
public sealed interface ValueType {

  static Numeric of(Type type) {
    return new Numeric(type, false);
  }

  /** Its name after "a" or "an". */
  default String described() {
    return (toString().startsWith("i") ? "an " : "a ") + this;
  }

  /**
   * What can be computed with: a scalar, a vector, a matrix or an array.
   *
   * @param color whether its {@code vec4}s are colours
   */
  record Numeric(Type type, boolean color) implements ValueType {
    public static final Numeric BOOL = ValueType.of(Type.BOOL);
    public static final Numeric INT = ValueType.of(Type.INT);
    public static final Numeric FLOAT = ValueType.of(Type.FLOAT);
    public static final Numeric COLOR = new Numeric(Type.VEC4, true);

    /** Whether it is a scalar or a vector. */
    public boolean isVector() {
      return type instanceof Type.Vector;
    }

    public Scalar scalar() {
      return type.scalar();
    }

    /** What indexing gives. */
    public Numeric element() {
      return new Numeric(type.element(), color && !isVector());
    }

    public Numeric arrayOf(int length) {
      return new Numeric(new Type.Array((Type.Vector) type, length), color);
    }

    @Override
    public String toString() {
      return color ? type.toString().replace("vec4", "color") : type.toString();
    }
  }

  /** What can be named and passed on, but is known when the graph is compiled. */
  enum Resource implements ValueType {
    TEXTURE2D,
    TEXTURE3D,
    PALETTE,
    GRADIENT,
    CURVE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The named results of a node or a loop. The first stands for the whole. */
  record Outputs(List<String> names, List<ValueType> types) implements ValueType {}

  /** The type of what has an error. */
  enum Invalid implements ValueType {
    INVALID
  }
}
