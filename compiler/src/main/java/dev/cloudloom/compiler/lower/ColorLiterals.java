package dev.cloudloom.compiler.lower;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;

/** Converts between 8-bit ARGB and a {@code vec4} of red, green, blue and alpha. */
final class ColorLiterals {
  private ColorLiterals() {}

  static Literal literal(int argb) {
    return Literal.of(
        Type.VEC4, channel(argb, 16), channel(argb, 8), channel(argb, 0), channel(argb, 24));
  }

  static int argb(Literal color) {
    int argb = 0;
    for (int channel : new int[] {3, 0, 1, 2}) {
      argb = argb << 8 | Math.clamp(Math.round(color.number(channel) * 255), 0, 255);
    }
    return argb;
  }

  private static double channel(int argb, int shift) {
    return (argb >> shift & 255) / 255.0;
  }
}
