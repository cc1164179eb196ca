package dev.cloudloom.assets;

import dev.cloudloom.assets.Quantizer.Indexed;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what each frame of a GIF stores, so that a pixel which is the same in two frames in a row
 * also looks the same. A palette fitted to each frame alone would round it differently every time.
 *
 * <p>Between opaque frames, such pixels are left transparent and the frame before shows through.
 * That cannot make a pixel clear again, so a frame with clear pixels replaces the one before, and
 * its palette begins with the colours that its still pixels already have.
 */
final class GifFrames {
  /** A new colour that is this near to a kept one, as a squared distance, needs no entry. */
  private static final int NEAR = 3 * 3;

  /** The last frame as it was drawn, and as a viewer shows it. Clear pixels are 0 in both. */
  private final int[] drawn;

  private final int[] shown;

  /** While every frame has fitted a palette, as pixel art does, there is nothing to track. */
  private boolean allExact = true;

  private @Nullable Indexed lastExact;

  /**
   * What to store for a frame.
   *
   * @param overlays whether it is drawn over the frame before, and not on a cleared screen
   */
  record Stored(Indexed image, boolean overlays) {}

  GifFrames(int pixels) {
    drawn = new int[pixels];
    shown = new int[pixels];
  }

  /**
   * Takes the next frame.
   *
   * @param own the frame under a palette fitted to it alone, whose pixels this may change
   */
  Stored next(int[] argb, Indexed own) {
    if (allExact) {
      Indexed before = lastExact;
      lastExact = own;
      allExact = own.exact;
      if (allExact) {
        return new Stored(own, false);
      } else if (before != null) {
        Arrays.setAll(drawn, before::color);
        Arrays.setAll(shown, before::color);
      }
    }
    boolean exact = own.exact;
    boolean clear = false;
    for (int i = 0; i < drawn.length; i++) {
      int color = Quantizer.visible(argb[i]);
      exact &= color != drawn[i] || color == shown[i];
      clear |= color == 0;
    }
    Stored stored =
        exact
            ? new Stored(own, false)
            : clear ? new Stored(keepingColors(argb), false) : new Stored(overlay(argb, own), true);
    for (int i = 0; i < drawn.length; i++) {
      int color = stored.image().color(i);
      shown[i] = color == 0 && stored.overlays() ? shown[i] : color;
      drawn[i] = Quantizer.visible(argb[i]);
    }
    return stored;
  }

  /** An opaque frame, without the pixels that are still or that look no worse as they are. */
  private Indexed overlay(int[] argb, Indexed own) {
    Indexed image = own.palette[0] == 0 ? own : Quantizer.index(argb, Quantizer.MOST - 1);
    for (int i = 0; i < drawn.length; i++) {
      int color = Quantizer.visible(argb[i]);
      if (color == drawn[i]
          || (shown[i] != 0 && distance(shown[i], color) <= distance(image.color(i), color))) {
        image.pixels[i] = 0;
      }
    }
    return image;
  }

  /** A whole frame, whose still pixels keep the colours that they show. */
  private Indexed keepingColors(int[] argb) {
    int[] wanted = new int[drawn.length];
    Set<Integer> kept = new LinkedHashSet<>(List.of(0));
    for (int i = 0; i < wanted.length; i++) {
      int color = Quantizer.visible(argb[i]);
      wanted[i] = color == drawn[i] ? shown[i] : color;
      if (color == drawn[i] && color != 0) {
        kept.add(shown[i]);
      }
    }
    if (kept.size() > Quantizer.MOST) {
      // Only after a run of opaque frames, whose palettes add up on the screen.
      return Quantizer.index(wanted, Quantizer.MOST - 1);
    }
    // Some entries stay free, for colours that later frames bring in beside these.
    int room = Math.ceilDiv(7 * (Quantizer.MOST - kept.size()), 8);
    if (room > 0) {
      Indexed near = nearest(wanted, kept);
      int[] missing = new int[wanted.length];
      Arrays.setAll(
          missing,
          i -> near.color(i) != 0 && distance(near.color(i), wanted[i]) <= NEAR ? 0 : wanted[i]);
      Arrays.stream(Quantizer.index(missing, room).palette).forEach(kept::add);
    }
    return nearest(wanted, kept);
  }

  /**
   * Gives each visible pixel the nearest visible colour of a palette whose first entry is clear.
   */
  private static Indexed nearest(int[] pixels, Set<Integer> colors) {
    int[] palette = colors.stream().mapToInt(Integer::intValue).toArray();
    Map<Integer, Integer> entries = new HashMap<>(Map.of(0, 0));
    byte[] indices = new byte[pixels.length];
    for (int i = 0; i < pixels.length; i++) {
      indices[i] =
          i > 0 && pixels[i] == pixels[i - 1]
              ? indices[i - 1]
              : entries.computeIfAbsent(pixels[i], color -> entry(color, palette)).byteValue();
    }
    return new Indexed(palette, indices, false);
  }

  private static int entry(int color, int[] palette) {
    int best = 0;
    for (int i = 1, least = Integer.MAX_VALUE; i < palette.length; i++) {
      int distance = distance(palette[i], color);
      if (distance < least) {
        least = distance;
        best = i;
      }
    }
    return best;
  }

  /** Squared, over red, green and blue. */
  private static int distance(int a, int b) {
    int red = (a >> 16 & 255) - (b >> 16 & 255);
    int green = (a >> 8 & 255) - (b >> 8 & 255);
    int blue = (a & 255) - (b & 255);
    return red * red + green * green + blue * blue;
  }
}
