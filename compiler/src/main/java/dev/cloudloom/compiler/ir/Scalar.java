package dev.cloudloom.compiler.ir;

/** What one component of a value is. Each is held in 32 bits; a bool is 0 or 1. */
public enum Scalar {
  BOOL("bool", "bvec"),
  INT("int", "ivec"),
  UINT("uint", "uvec"),
  FLOAT("float", "vec");

  private final String scalarName;
  private final String vectorPrefix;

  Scalar(String scalarName, String vectorPrefix) {
    this.scalarName = scalarName;
    this.vectorPrefix = vectorPrefix;
  }

  /** This many components; a width of 1 is the scalar itself. */
  public Type.Vector times(int width) {
    return new Type.Vector(this, width);
  }

  /** The number that these bits hold. */
  public double number(int bits) {
    return switch (this) {
      case BOOL, INT -> bits;
      case UINT -> (double) Integer.toUnsignedLong(bits);
      case FLOAT -> Float.intBitsToFloat(bits);
    };
  }

  /** The bits of a number: the nearest float, or its whole part. */
  public int bits(double number) {
    return switch (this) {
      case BOOL -> number != 0 ? 1 : 0;
      case INT -> (int) number;
      case UINT -> (int) (long) number;
      case FLOAT -> Float.floatToRawIntBits((float) number);
    };
  }

  String typeName(int width) {
    return width == 1 ? scalarName : vectorPrefix + width;
  }
}
