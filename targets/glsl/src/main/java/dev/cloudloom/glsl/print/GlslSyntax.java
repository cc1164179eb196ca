package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;

/** Literals and declarations, in the forms that every dialect accepts. */
public final class GlslSyntax {
  /** The most negative int has no opposite to put a minus before. */
  private static final String LEAST_INT = "(-2147483647 - 1)";

  private static final int GODOT_DECIMALS = 14;

  /** From here up, floats lie further apart than the last of those decimals. */
  private static final float SHORT_ENOUGH = 1e-6f;

  private GlslSyntax() {}

  /** Such as {@code vec2 at} or {@code float table[4]}. */
  public static String declare(Type type, String name) {
    return type instanceof Type.Array(Type element, int length)
        ? element + " " + name + "[" + length + "]"
        : type + " " + name;
  }

  public static String literal(Literal literal) {
    return spell(literal, GlslSyntax::scalar);
  }

  /**
   * Godot reprints the floats in code with 14 decimals. One that needs more becomes a quotient by a
   * power of two, which is exact.
   */
  static String godotLiteral(Literal literal) {
    return spell(literal, GlslSyntax::godotScalar);
  }

  private static String godotScalar(Literal literal) {
    float size = (float) Math.abs(literal.number(0));
    if (!(size >= Float.MIN_NORMAL && size < SHORT_ENOUGH)
        || new BigDecimal(size).setScale(GODOT_DECIMALS, RoundingMode.HALF_EVEN).floatValue()
            == size) {
      return scalar(literal);
    }
    float scale = Math.scalb(1f, -Math.getExponent(size));
    String sign = literal.number(0) < 0 ? "-" : "";
    return sign + "(" + number(size * scale) + " / " + number(scale) + ")";
  }

  private static String spell(Literal literal, Function<Literal, String> scalar) {
    Type type = literal.type();
    if (type.isScalar()) {
      return scalar.apply(literal);
    }
    if (type instanceof Type.Vector && literal.isAll(literal.number(0))) {
      return type + "(" + scalar.apply(literal.element(0)) + ")";
    }
    // Godot builds a matrix only from columns.
    StringJoiner elements = new StringJoiner(", ", type + "(", ")");
    for (int i = 0; i < type.length(); i++) {
      elements.add(spell(literal.element(i), scalar));
    }
    return elements.toString();
  }

  /** One end of a parameter's range, as a scalar of its type. */
  public static String bound(Type type, double number) {
    return scalar(Literal.of(type.scalar().times(1), number));
  }

  /** A literal for a Godot uniform's default or hint, which may hold no arithmetic. */
  public static String initialValue(Literal literal) {
    return literal(literal).replace(LEAST_INT, Integer.toString(Integer.MIN_VALUE));
  }

  private static String scalar(Literal literal) {
    int bits = literal.bits(0);
    return switch (literal.type().scalar()) {
      case BOOL -> Boolean.toString(bits != 0);
      case INT -> bits == Integer.MIN_VALUE ? LEAST_INT : Integer.toString(bits);
      case UINT -> (bits >>> 16 == 0 ? bits : "0x" + Integer.toHexString(bits)) + "u";
      case FLOAT -> number(Float.intBitsToFloat(bits));
    };
  }

  /** The shortest text that reads back as this float. No dialect can spell NaN or infinity. */
  private static String number(float number) {
    float finite = Float.isNaN(number) ? 0 : Math.clamp(number, -Float.MAX_VALUE, Float.MAX_VALUE);
    String text = Float.toString(finite + 0f);
    if (!text.contains("E")) {
      return text;
    }
    String scientific = text.replace(".0E", "E").toLowerCase(Locale.ROOT);
    String plain = new BigDecimal(text).stripTrailingZeros().toPlainString();
    plain += plain.contains(".") ? "" : ".0";
    return plain.length() <= scientific.length() + 2 ? plain : scientific;
  }
}
