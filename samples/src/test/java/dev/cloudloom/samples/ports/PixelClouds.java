package dev.cloudloom.samples.ports;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.program.Frame;

/** {@code pixel_clouds}. */
final class PixelClouds extends Port {
  private static final float PI = (float) Math.PI;
  private static final int[] BAYER = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};

  @Override
  public void draw(Frame frame, int[] argb) {
    Cloud cloud = new Cloud(frame);
    int width = frame.width();
    int height = frame.height();
    for (int y = 0; y < height; y++) {
      int row = (int) ((y + 0.5f) / height * cloud.rect[1] + 1 / 1024f);
      for (int x = 0; x < width; x++) {
        int column = (int) ((x + 0.5f) / width * cloud.rect[0] + 1 / 1024f);
        argb[y * width + x] = cloud.color(column, row);
      }
    }
  }

  /** The cloud in one frame. */
  private static final class Cloud {
    final float[] rect;
    final float stretch;
    final float shadeOffset;
    final float shadeContrast;
    final boolean dither;
    final boolean outlined;
    final int alpha;
    final int salt;
    final int[] colors;
    final float[] xs;
    final float[] ys;
    final float[] radii;

    Cloud(Frame frame) {
      rect = vector(frame, "rect_size");
      stretch = number(frame, "stretch");
      shadeOffset = number(frame, "shade_offset");
      shadeContrast = number(frame, "shade_contrast");
      dither = number(frame, "dither") != 0;
      outlined = number(frame, "draw_outline") != 0;
      alpha = toByte(number(frame, "alpha"));
      salt = hash(Math.round(number(frame, "seed") * 1024) + 0x9e3779b9);
      Texture palette = (Texture) setting(frame, "palette");
      colors = new int[(int) number(frame, "num_colors")];
      int first = palette.width() * (int) number(frame, "palette_idx");
      System.arraycopy(palette.argb(), first, colors, 0, colors.length);
      int puffs = (int) number(frame, "puffs");
      xs = new float[2 * puffs + 1];
      ys = new float[xs.length];
      radii = new float[xs.length];
      placeCircles(frame, puffs);
    }

    private void placeCircles(Frame frame, int puffs) {
      float fps = number(frame, "anim_fps");
      float time = (float) frame.time();
      float clock = fps > 0 ? (float) Math.floor(time * fps) / fps : time;
      float breath = number(frame, "anim_amount");
      float size = number(frame, "avg_radius") * (0.75f + 0.3f * random(1000));
      if (number(frame, "fit") != 0) {
        float largest = 1.2f * (1 + Math.abs(breath));
        float tallest = largest * hump(((puffs >> 1) + 0.5f) / puffs);
        float overhang = Math.max(0.6f, largest * hump(0.5f / puffs) - 0.275f);
        size = Math.min(size, (rect[0] - 2) / stretch / (0.85f * puffs + 2 * overhang));
        size = Math.min(size, (rect[1] - 2) / (1.9f * tallest));
      }
      float span = 0.85f * size * puffs;
      for (int i = 0; i < puffs; i++) {
        float along = (i + 0.5f) / puffs;
        float pace = 0.6f + 0.8f * random(i + 600);
        float swing = (float) Math.sin(clock * pace + 2 * PI * random(i + 500));
        radii[i] = size * hump(along) * (0.8f + 0.4f * random(i + 200)) * (1 + breath * swing);
        xs[i] = (along - 0.5f) * span + (random(i + 300) - 0.5f) * 0.3f * size;
        ys[i] = -radii[i] * (0.45f + 0.45f * random(i + 400));
      }
      for (int i = 0; i <= puffs; i++) {
        xs[puffs + i] = ((float) i / puffs - 0.5f) * span;
        ys[puffs + i] = -0.3f * size;
        radii[puffs + i] = 0.6f * size;
      }
    }

    int color(int column, int row) {
      float x = (column + 0.5f - rect[0] / 2) / stretch;
      float y = row + 0.5f - (rect[1] - 1);
      float gap = 1e9f;
      float outwardX = 0;
      float outwardY = 1;
      float light = 0;
      for (int i = 0; i < radii.length; i++) {
        float dx = x - xs[i];
        float dy = y - ys[i];
        float radius = radii[i];
        float own = length(dx, dy) - radius;
        if (own < gap) {
          gap = own;
          outwardX = dx;
          outwardY = dy;
        }
        float unlit = length(dx + 0.35f * radius, dy + 0.4f * radius);
        light = Math.max(light, 1 - unlit / (1.45f * radius));
      }
      outwardX += 1e-6f;
      outwardY += 1e-6f;
      float edge =
          Math.max(gap * length(outwardX, outwardY) / length(outwardX / stretch, outwardY), y);
      if (edge < 0) {
        light -= 0.12f * Math.max(y + 3, 0);
        float shade = saturate((light - shadeOffset) * shadeContrast);
        float threshold = dither ? (BAYER[(row & 3) * 4 + (column & 3)] + 0.5f) / 16 : 0.5f;
        return alpha << 24
            | (colors[1 + (int) (shade * (colors.length - 2) + threshold)] & 0xffffff);
      } else if (outlined && edge < 1) {
        return Math.min(alpha, colors[0] >>> 24) << 24 | (colors[0] & 0xffffff);
      }
      return 0;
    }

    private float random(int item) {
      return (hash(item * 4 * 0x9e3779b1 + salt) >>> 8) / 16777216f;
    }
  }

  private static float hump(float along) {
    return 0.4f + 0.6f * (float) Math.sin(PI * along);
  }

  private static float length(float x, float y) {
    return sqrt(x * x + y * y);
  }

  private static int hash(int x) {
    x = (x ^ (x >>> 16)) * 0x7feb352d;
    x = (x ^ (x >>> 15)) * 0x846ca68b;
    return x ^ (x >>> 16);
  }
}
