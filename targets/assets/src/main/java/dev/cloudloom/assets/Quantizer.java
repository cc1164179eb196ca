package dev.cloudloom.assets;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * Gives a picture a palette of at most 256 entries, of which one may be transparent. The set of its
 * colours is cut in two where the error is largest until the palette is full, so a picture with few
 * enough colours ends with an entry for each, exactly.
 */
final class Quantizer {
  static final int MOST = 256;

  /** Alpha goes to the nearer of clear and opaque. */
  private static final int HALF_ALPHA = 128;

  /** The distinct visible colours, each as its count above its 24 bits of RGB. */
  private final long[] colors;

  private final Table table = new Table();
  private boolean clear;

  /** A picture's palette in ARGB, and an index into it for each pixel. */
  static final class Indexed {
    final int[] palette;
    final byte[] pixels;

    /** Whether every colour of the picture has an entry of its own. */
    final boolean exact;

    Indexed(int[] palette, byte[] pixels, boolean exact) {
      this.palette = palette;
      this.pixels = pixels;
      this.exact = exact;
    }

    int color(int pixel) {
      return palette[Byte.toUnsignedInt(pixels[pixel])];
    }
  }

  /** A run of {@link #colors}, with its mean and the shift of its most varied channel. */
  private record ColorBox(int from, int to, int mean, double error, int shift, double cut) {}

  private Quantizer(int[] argb) {
    for (int pixel : argb) {
      if (pixel >>> 24 < HALF_ALPHA) {
        clear = true;
      } else {
        table.count(pixel & 0xffffff);
      }
    }
    colors = Arrays.stream(table.slots).filter(slot -> slot != 0).toArray();
  }

  /** A pixel as a GIF can show it: opaque, or else 0. */
  static int visible(int argb) {
    return argb >>> 24 < HALF_ALPHA ? 0 : argb | 0xff000000;
  }

  /** With at most so many visible colours. */
  static Indexed index(int[] argb, int most) {
    return new Quantizer(argb).apply(argb, most);
  }

  private Indexed apply(int[] argb, int most) {
    // Some viewers clear to a colour after a frame with no transparent entry, so entry 0 is one
    // unless that alone would cost an exact palette.
    int next = clear || colors.length != MOST || most < MOST ? 1 : 0;
    PriorityQueue<ColorBox> boxes = cut(Math.min(most, MOST - next));
    int[] palette = new int[Math.max(2, next + boxes.size())];
    for (ColorBox box : boxes) {
      palette[next] = 0xff000000 | box.mean();
      for (int i = box.from(); i < box.to(); i++) {
        table.set((int) colors[i] & 0xffffff, next);
      }
      next++;
    }
    byte[] pixels = new byte[argb.length];
    for (int i = 0; i < argb.length; i++) {
      pixels[i] = argb[i] >>> 24 < HALF_ALPHA ? 0 : (byte) table.get(argb[i] & 0xffffff);
    }
    return new Indexed(palette, pixels, boxes.size() == colors.length);
  }

  private PriorityQueue<ColorBox> cut(int most) {
    var boxes = new PriorityQueue<>(Comparator.comparingDouble(ColorBox::error).reversed());
    if (colors.length > 0) {
      boxes.add(box(0, colors.length));
    }
    while (boxes.size() < Math.min(most, colors.length)) {
      ColorBox box = boxes.remove();
      int middle = box.from();
      for (int i = box.from(); i < box.to(); i++) {
        long color = colors[i];
        if ((color >> box.shift() & 255) < box.cut()) {
          colors[i] = colors[middle];
          colors[middle++] = color;
        }
      }
      boxes.add(box(box.from(), middle));
      boxes.add(box(middle, box.to()));
    }
    return boxes;
  }

  /** Its error is 0 for one colour and above 0 for more, as the sums are exact. */
  private ColorBox box(int from, int to) {
    int mean = 0;
    ColorBox widest = new ColorBox(from, to, 0, 0, 0, 0);
    for (int shift = 0; shift < 24; shift += 8) {
      long count = 0;
      long sum = 0;
      for (int i = from; i < to; i++) {
        count += colors[i] >> 24;
        sum += (colors[i] >> 24) * (colors[i] >> shift & 255);
      }
      double centre = (double) sum / count;
      double error = 0;
      for (int i = from; i < to; i++) {
        double off = (colors[i] >> shift & 255) - centre;
        error += (colors[i] >> 24) * off * off;
      }
      mean |= (int) Math.round(centre) << shift;
      if (error > widest.error()) {
        widest = new ColorBox(from, to, 0, error, shift, centre);
      }
    }
    return new ColorBox(from, to, mean, widest.error(), widest.shift(), widest.cut());
  }

  /** A number for each colour, without boxing. A slot in use is never 0. */
  private static final class Table {
    private static final long ONE = 1L << 24;

    long[] slots = new long[1024];
    private int size;

    void count(int rgb) {
      int at = find(rgb);
      boolean fresh = slots[at] == 0;
      slots[at] = (slots[at] | rgb) + ONE;
      if (fresh && ++size > slots.length / 2) {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long slot : old) {
          if (slot != 0) {
            slots[find((int) slot & 0xffffff)] = slot;
          }
        }
      }
    }

    void set(int rgb, int number) {
      slots[find(rgb)] = (number + 1) * ONE | rgb;
    }

    int get(int rgb) {
      return (int) (slots[find(rgb)] >> 24) - 1;
    }

    private int find(int rgb) {
      int mask = slots.length - 1;
      int at = (rgb * 0x9e3779b1) >>> Integer.numberOfLeadingZeros(mask);
      while (slots[at] != 0 && (slots[at] & 0xffffff) != rgb) {
        at = (at + 1) & mask;
      }
      return at;
    }
  }
}
