package dev.cloudloom.samples.engines;

import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.engines.Shot.Region;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** When two pictures count as the same. */
public final class Agreement {
  /** In 255ths, for each of red, green, blue and alpha. */
  public static final int TOLERANCE = 2;

  private static final double LEAST_SHARE = 0.995;

  /** Ten times what may be wrong, so that a plain fill is far from passing. */
  private static final double LEAST_DETAIL = 10 * (1 - LEAST_SHARE);

  private Agreement() {}

  /** A line for each region in which too few pixels agree. */
  public static List<String> faults(Picture expected, Picture actual, List<Region> regions) {
    return regions.stream()
        .filter(region -> share(expected, actual, region) < LEAST_SHARE)
        .map(region -> describe(expected, actual, region))
        .toList();
  }

  /** Whether a region is so nearly one colour that a fill would come close to agreeing with it. */
  public static boolean isFlat(Picture picture, Region region) {
    int[] colors = pixels(picture, region).map(i -> picture.argb()[i]).toArray();
    Map<Integer, Long> counts =
        Arrays.stream(colors)
            .boxed()
            .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    int commonest =
        counts.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
    long others = Arrays.stream(colors).filter(c -> distance(c, commonest) > TOLERANCE).count();
    return others < LEAST_DETAIL * colors.length;
  }

  /** The share of a region's pixels that agree. */
  static double share(Picture expected, Picture actual, Region region) {
    double wrong = wrong(expected, actual, region).length;
    return 1 - wrong / (region.width() * region.height());
  }

  /** Red where the pictures disagree, brighter as they do more; grey for what is tolerated. */
  static Picture difference(Picture expected, Picture actual) {
    Picture difference = new Picture(expected.width(), expected.height());
    Arrays.setAll(
        difference.argb(),
        i -> {
          int distance = distance(expected.argb()[i], actual.argb()[i]);
          return 0xff000000
              | (distance > TOLERANCE ? Math.min(255, 128 + distance) << 16 : distance * 0x202020);
        });
    return difference;
  }

  private static String describe(Picture expected, Picture actual, Region region) {
    int first = wrong(expected, actual, region)[0];
    return String.format(
        Locale.ROOT,
        "%s: %.2f%% of pixels agree; at (%d, %d) ARGB %08x should be %08x",
        region.name(),
        100 * share(expected, actual, region),
        first % expected.width(),
        first / expected.width(),
        actual.argb()[first],
        expected.argb()[first]);
  }

  private static int[] wrong(Picture expected, Picture actual, Region region) {
    return pixels(expected, region)
        .filter(i -> distance(expected.argb()[i], actual.argb()[i]) > TOLERANCE)
        .toArray();
  }

  private static IntStream pixels(Picture picture, Region region) {
    return IntStream.range(region.top(), region.top() + region.height())
        .map(y -> y * picture.width() + region.left())
        .flatMap(start -> IntStream.range(start, start + region.width()));
  }

  /** The most that two colours differ in one channel. */
  public static int distance(int a, int b) {
    int most = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 8) {
      most = Math.max(most, Math.abs((a >> shift & 0xff) - (b >> shift & 0xff)));
    }
    return most;
  }
}
