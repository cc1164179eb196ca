package dev.cloudloom.kernel.runtime;

import static jdk.incubator.vector.VectorOperators.*;

import jdk.incubator.vector.*;

/**
 * Exact sines, half a vector of floats at a time. The loops call no helpers: the JIT may decline to
 * inline one, and a vector that crosses a call goes to the heap.
 */
public final class Sines extends ExactSines {
  private static final int BITS = Math.max(Lanes.F.vectorBitSize(), 128);
  private static final VectorSpecies<Double> D =
      VectorSpecies.of(double.class, VectorShape.forBitSize(BITS));
  private static final VectorSpecies<Float> HALF =
      VectorSpecies.of(float.class, VectorShape.forBitSize(BITS / 2));
  private static final DoubleVector MINUS_PI_HIGH = DoubleVector.broadcast(D, -PI_HIGH);
  private static final DoubleVector MINUS_PI_LOW = DoubleVector.broadcast(D, -PI_LOW);
  private static final DoubleVector TERM_3 = DoubleVector.broadcast(D, X3);
  private static final DoubleVector TERM_5 = DoubleVector.broadcast(D, X5);
  private static final DoubleVector TERM_7 = DoubleVector.broadcast(D, X7);

  /** In two loops, since a processor cannot overlap enough iterations of a longer one. */
  public static void of(
      float[] floats, int from, int to, int count, boolean cosine, double[] scratch) {
    reduce(floats, from, scratch, count, cosine);
    evaluate(scratch, floats, to, count);
    if (anyLarge(floats, from, count)) {
      mendLarge(floats, from, to, count, cosine);
    }
  }

  /** Finds angles within a quarter turn whose sines are the results. */
  private static void reduce(float[] floats, int from, double[] angles, int count, boolean cosine) {
    for (int i = 0; i < count; i += HALF.length()) {
      var angle = (DoubleVector) FloatVector.fromArray(HALF, floats, from + i).castShape(D, 0);
      DoubleVector turned = angle.mul(1 / Math.PI);
      DoubleVector rounded = cosine ? turned.add(0.5).add(TO_WHOLE) : turned.add(TO_WHOLE);
      DoubleVector halves = cosine ? rounded.sub(TO_WHOLE).sub(0.5) : rounded.sub(TO_WHOLE);
      DoubleVector x =
          FloatMath.FUSED
              ? halves.fma(MINUS_PI_LOW, halves.fma(MINUS_PI_HIGH, angle))
              : halves.mul(MINUS_PI_LOW).add(halves.mul(MINUS_PI_HIGH).add(angle));
      LongVector sign = rounded.reinterpretAsLongs().lanewise(LSHL, 63);
      x.reinterpretAsLongs().lanewise(XOR, sign).reinterpretAsDoubles().intoArray(angles, i);
    }
  }

  private static void evaluate(double[] angles, float[] floats, int to, int count) {
    for (int i = 0; i < count; i += HALF.length()) {
      DoubleVector x = DoubleVector.fromArray(D, angles, i);
      DoubleVector x2 = x.mul(x);
      DoubleVector sine;
      if (FloatMath.FUSED) {
        DoubleVector terms = x2.fma(X11, X9).fma(x2, TERM_7).fma(x2, TERM_5).fma(x2, TERM_3);
        sine = terms.fma(x2.mul(x), x);
      } else {
        DoubleVector terms = x2.mul(X11).add(X9).mul(x2).add(X7).mul(x2).add(X5).mul(x2).add(X3);
        sine = terms.mul(x2.mul(x)).add(x);
      }
      ((FloatVector) sine.castShape(HALF, 0)).intoArray(floats, to + i);
    }
  }

  private static boolean anyLarge(float[] floats, int from, int count) {
    IntVector largest = IntVector.zero(Lanes.I);
    for (int i = 0; i < count; i += Lanes.WIDTH) {
      FloatVector angle = FloatVector.fromArray(Lanes.F, floats, from + i);
      largest = largest.max(angle.abs().reinterpretAsInts());
    }
    return largest.reduceLanes(MAX) > Float.floatToRawIntBits(LARGEST);
  }
}
