package dev.cloudloom.grammar;

import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user probably meant. */
public final class Suggestions {
  /** Comparing costs the product of two lengths, and nobody types a longer name. */
  private static final int LONGEST = 64;

  private Suggestions() {}

  /** The end of a message, such as {@code "; did you mean `remap`?"}; empty if nothing is close. */
  public static String didYouMean(String written, Iterable<String> known) {
    return closest(written, known).map(name -> "; did you mean `" + name + "`?").orElse("");
  }

  /**
   * The known name that is fewest slips away, if at most a third of the letters slipped. Case is
   * ignored, and a tie goes to the first in the alphabet, whatever the order of {@code known}.
   */
  public static Optional<String> closest(String written, Iterable<String> known) {
    if (written.length() > LONGEST) {
      return Optional.empty();
    }
    String lower = written.toLowerCase(Locale.ROOT);
    String best = null;
    int least = (written.length() + 1) / 3;
    for (String name : known) {
      if (name.equals(written) || Math.abs(name.length() - written.length()) > least) {
        continue;
      }
      int slips = slips(lower, name.toLowerCase(Locale.ROOT));
      if (slips < least || (slips == least && (best == null || name.compareTo(best) < 0))) {
        best = name;
        least = slips;
      }
    }
    return Optional.ofNullable(best);
  }

  /** How many letters must be added, dropped, changed or swapped with their neighbour. */
  private static int slips(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
