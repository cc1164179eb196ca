import java.util.Arrays;

/** Tables and divisors, made safe for lanes that hold no pixel. */
final class Tables {
  private Tables() {}

  static float at(float[] table, int index) {
    return index >= 0 && index < table.length ? table[index] : 0;
  }

  static int at(int[] table, int index) {
    return index >= 0 && index < table.length ? table[index] : 0;
  }

  static int nonZero(int divisor) {
    return divisor == 0 ? 1 : divisor;
  }

  /** Reads a table that is too long for an initialiser. */
  static int[] ints(String... text) {
    return Arrays.stream(words(text)).mapToInt(Integer::parseInt).toArray();
  }

  static float[] floats(String... text) {
    String[] words = words(text);
    float[] table = new float[words.length];
    for (int i = 0; i < table.length; i++) {
      table[i] = Float.parseFloat(words[i]);
    }
    return table;
  }

  private static String[] words(String[] text) {
    return String.join(" ", text).split("\\s+");
  }
}
