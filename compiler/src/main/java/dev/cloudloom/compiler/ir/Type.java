package dev.cloudloom.compiler.ir;

import java.util.List;

/** The type of a value. Each prints as GLSL spells it. */
public sealed interface Type {
  Vector BOOL = Scalar.BOOL.times(1);
  Vector INT = Scalar.INT.times(1);
  Vector UINT = Scalar.UINT.times(1);
  Vector FLOAT = Scalar.FLOAT.times(1);
  Vector VEC2 = Scalar.FLOAT.times(2);
  Vector VEC3 = Scalar.FLOAT.times(3);
  Vector VEC4 = Scalar.FLOAT.times(4);

  /** What the components are. Images and tuples have none to ask about. */
  default Scalar scalar() {
    throw new IllegalStateException(this + " has no components");
  }

  /** How many components there are in all. */
  default int components() {
    return length() * element().components();
  }

  /** What indexing gives: a component, a column or an element. */
  default Type element() {
    throw new IllegalStateException(this + " cannot be indexed");
  }

  /** How many times {@link #element} is repeated. */
  default int length() {
    throw new IllegalStateException(this + " cannot be indexed");
  }

  default boolean isScalar() {
    return false;
  }

  /** An array's element, or any other type itself. */
  default Type item() {
    return this instanceof Array ? element() : this;
  }

  /** How many scalars a value of it takes, through tuples too. An image takes none. */
  default int size() {
    return switch (this) {
      case Tuple(List<Type> members) -> members.stream().mapToInt(Type::size).sum();
      case Image _ -> 0;
      case Vector _, Matrix _, Array _ -> components();
    };
  }

  /** A vector of 2 to 4 components, or with a length of 1, a scalar. */
  record Vector(Scalar scalar, int length) implements Type {
    public Vector {
      if (length < 1 || length > 4) {
        throw new IllegalArgumentException("a vector of " + length);
      }
    }

    @Override
    public boolean isScalar() {
      return length == 1;
    }

    @Override
    public int components() {
      return length;
    }

    @Override
    public Type element() {
      return scalar.times(1);
    }

    // Every new value compares types, and a record's own methods are slow until C2 has them.
    @Override
    public boolean equals(Object other) {
      return other instanceof Vector that && scalar == that.scalar && length == that.length;
    }

    @Override
    public int hashCode() {
      return 4 * scalar.hashCode() + length;
    }

    @Override
    public String toString() {
      return scalar.typeName(length);
    }
  }

  /** A square matrix of floats, held column after column. */
  record Matrix(int length) implements Type {
    @Override
    public Scalar scalar() {
      return Scalar.FLOAT;
    }

    @Override
    public Type element() {
      return Scalar.FLOAT.times(length);
    }

    @Override
    public String toString() {
      return "mat" + length;
    }
  }

  record Array(Vector element, int length) implements Type {
    @Override
    public Scalar scalar() {
      return element.scalar();
    }

    @Override
    public String toString() {
      return element + "[" + length + "]";
    }
  }

  /**
   * A texture of 2 or 3 dimensions. A read gives only numbers that its format can hold, whatever
   * image the host supplies.
   */
  record Image(int dimensions, ImageFormat format) implements Type {
    /** An 8-bit one. */
    public Image(int dimensions) {
      this(dimensions, ImageFormat.BYTE);
    }

    @Override
    public String toString() {
      return "sampler" + dimensions + "D";
    }
  }

  /** The results of a loop or a call. */
  record Tuple(List<Type> members) implements Type {
    /** How many scalars come before a member. */
    public int start(int slot) {
      return new Tuple(members.subList(0, slot)).size();
    }

    @Override
    public String toString() {
      return members.toString();
    }
  }
}
