package dev.cloudloom.samples;

import java.util.List;
import java.util.Random;

/**
 * A Shadertoy shader of tangled loops, jumps and side effects. It computes in unsigned integers, so
 * that it has exactly one meaning, and any slip in the control flow changes every bit of a pixel.
 */
final class RandomShader {
  private static final int FUNCTIONS = 3;
  private static final List<String> PLACES =
      List.of("a", "b", "c", "g", "v.x", "v.y", "pair.left", "row[1]");

  private final Random random;
  private int function;
  private int loops;

  RandomShader(long seed) {
    random = new Random(seed * 7919 + 13);
  }

  String text() {
    var text = new StringBuilder("struct Pair { uint left, right; };\nuint g = 1u;\n");
    text.append(
        "uint stir(uint x) { x = (x ^ (x >> 15u)) * 0x2c1b3c6du; return x ^ (x >> 13u); }\n");
    for (function = 0; function < FUNCTIONS; function++) {
      text.append(
          """
          uint f%d(uint a, inout uint b) {
          uint c = a + b; uvec2 v = uvec2(a, b); Pair pair = Pair(b, a); uint row[3] = uint[](a, b, g);
          %s%s%sreturn a + c + v.x + v.y * 3u + pair.left + pair.right + row[0] + row[1] + row[2];
          }
          """
              .formatted(
                  function,
                  statement(2, false, false),
                  statement(function == 1 ? 2 : 1, false, false),
                  statement(0, false, false)));
    }
    return text
        + """
        void mainImage(out vec4 color, vec2 at) {
          uint b = stir(uint(at.y) + 77u);
          uint sum = f0(stir(uint(at.x)), b);
          sum += f1(sum, b);
          sum += f2(sum, b);
          color = vec4((uvec4(stir(sum), stir(b), stir(g), 0u) >> 8u) & 255u) / 255.0;
        }
        """;
  }

  private String statement(int depth, boolean inLoop, boolean inSwitch) {
    int kind = depth == 0 ? random.nextInt(5) : 3 + random.nextInt(9);
    String counter = "i" + loops++;
    return switch (kind) {
      case 0, 1 -> place() + " += " + value() + ";\n";
      case 2 -> "row[" + value() + " % 3u] ^= " + value() + ";\n";
      case 3 -> "if (" + condition() + ") " + jump(inLoop, inSwitch);
      case 4 ->
          function == 0 || inLoop || inSwitch
              ? "pair = Pair(" + value() + ", pair.left);\n"
              : "{ uint t = f0(%s, %s); c += t; }\n"
                  .formatted(value(), pick("a", "b", "v.y", "pair.right"));
      case 5, 6 ->
          "if ("
              + condition()
              + ") "
              + block(depth, inLoop, inSwitch)
              + (random.nextBoolean() ? "" : "else " + block(depth, inLoop, inSwitch));
      case 7, 8 ->
          "for (int %1$s = %2$s) { c += uint(%1$s); %3$s}\n"
              .formatted(
                  counter,
                  pick(
                          "0; # < 3; #++",
                          "int(a % 4u); # >= 0; # -= 2",
                          "1; # <= int(b % 4u) && # < 4; #++",
                          "1; # < 9; # *= 2",
                          "0; #++ < 2; a++")
                      .replace("#", counter),
                  block(depth, true, false));
      case 9 ->
          "{ int %1$s = 0; while (%1$s++ < 3 && %2$s) %3$s a += uint(%1$s); }\n"
              .formatted(counter, condition(), block(depth, true, false));
      case 10 ->
          "{ int %1$s = 0; do { %1$s++; %2$s} while (%1$s < 3); }\n"
              .formatted(counter, block(depth, true, false));
      default ->
          "switch (int(%s %% 4u)) {\ncase 0: %scase 1: %sbreak;\ndefault: %s}\n"
              .formatted(
                  value(),
                  block(depth, inLoop, true),
                  block(depth, inLoop, true),
                  block(depth, inLoop, true));
    };
  }

  private String block(int depth, boolean inLoop, boolean inSwitch) {
    return "{\n"
        + statement(depth - 1, inLoop, inSwitch)
        + statement(random.nextInt(depth), inLoop, inSwitch)
        + (random.nextInt(8) == 0 ? jump(inLoop, inSwitch) : "")
        + "}\n";
  }

  private String jump(boolean inLoop, boolean inSwitch) {
    int kind = random.nextInt(5);
    if (kind < 2 && (inLoop || inSwitch)) {
      return "break;\n";
    }
    return kind < 4 && inLoop && !inSwitch ? "continue;\n" : "return " + value() + ";\n";
  }

  private String condition() {
    String simple = value() + " % 4u " + pick("== 0u", "> 1u", "!= 2u");
    return random.nextInt(4) == 0
        ? "(" + simple + pick(" && ", " || ") + "++c % 2u == 0u)"
        : simple;
  }

  private String value() {
    return "stir(" + place() + pick(" + ", " ^ ") + place() + " + " + random.nextInt(99) + "u)";
  }

  private String place() {
    return PLACES.get(random.nextInt(PLACES.size()));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
