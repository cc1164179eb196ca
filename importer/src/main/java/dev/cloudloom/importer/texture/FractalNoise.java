package dev.cloudloom.importer.texture;

import dev.cloudloom.importer.material.Section;
import java.util.Arrays;

/** A {@code FastNoiseLite} resource: octaves of one noise, at a place that may be warped first. */
final class FractalNoise {
  private static final int CELLULAR = 2;
  private static final int MOST_OCTAVES = 16;

  private final boolean solid;
  private final int type;
  private final int seed;
  private final double[] offset;
  private final Octaves octaves;
  private final double weighting;
  private final double pingPong;
  private final double jitter;
  private final int metric;
  private final int cellResult;
  private final double warpAmplitude;
  private final int warpType;
  private final Octaves warps;

  /** How octaves follow one another. {@code mode} is Godot's fractal type, and 0 is one octave. */
  private record Octaves(int mode, int count, double frequency, double lacunarity, double gain) {
    static Octaves of(Section noise, String prefix, double frequency, double lacunarity) {
      return new Octaves(
          noise.integer(prefix + "fractal_type", 1),
          Math.clamp(noise.integer(prefix + "fractal_octaves", 5), 1, MOST_OCTAVES),
          noise.number(prefix + "frequency", frequency),
          noise.number(prefix + "fractal_lacunarity", lacunarity),
          noise.number(prefix + "fractal_gain", 0.5));
    }

    /** The first octave's amplitude, with which all add up to 1. */
    double first() {
      double sum = 0;
      for (int i = 0; i < count; i++) {
        sum = sum * Math.abs(gain) + 1;
      }
      return 1 / sum;
    }
  }

  FractalNoise(Section noise, boolean solid) {
    this.solid = solid;
    type = noise.integer("noise_type", 1);
    seed = noise.integer("seed", 0);
    offset = noise.numbers("offset", 0, 0, 0);
    octaves = Octaves.of(noise, "", 0.01, 2);
    weighting = noise.number("fractal_weighted_strength", 0);
    pingPong = noise.number("fractal_ping_pong_strength", 2);
    jitter = noise.number("cellular_jitter", 1);
    metric = noise.integer("cellular_distance_function", 0);
    cellResult = noise.integer("cellular_return_type", 1);
    warpAmplitude =
        noise.flag("domain_warp_enabled", false) ? noise.number("domain_warp_amplitude", 30) : 0;
    warpType = noise.integer("domain_warp_type", 0);
    warps = Octaves.of(noise, "domain_warp_", 0.05, 6);
  }

  /** Writes one row of texels into an array, from an index on. */
  void fillRow(int width, int y, int z, float[] values, int start) {
    Octave[] each = new Octave[octaves.count()];
    Arrays.setAll(each, this::octave);
    for (int x = 0; x < width; x++) {
      values[start + x] = (float) at(each, x, y, z);
    }
  }

  private double at(Octave[] each, int x, int y, int z) {
    double[] place = {x + offset[0], y + offset[1], solid ? z + offset[2] : 0};
    if (warpAmplitude != 0) {
      warp(place);
    }
    double frequency = octaves.frequency();
    if (octaves.mode() == 0) {
      return each[0].at(place[0] * frequency, place[1] * frequency, place[2] * frequency);
    }
    double sum = 0;
    double amplitude = octaves.first();
    for (int i = 0; i < octaves.count(); i++) {
      double noise = each[i].at(place[0] * frequency, place[1] * frequency, place[2] * frequency);
      double share =
          switch (octaves.mode()) {
            case 1 -> (noise + 1) / 2;
            case 2 -> 1 - Math.abs(noise);
            default -> 1 - Math.abs((noise + 1) * pingPong % 2 - 1);
          };
      sum += (2 * share - 1) * amplitude;
      amplitude *= octaves.gain() * (1 + weighting * ((solid ? share : Math.min(share, 1)) - 1));
      frequency *= octaves.lacunarity();
    }
    return sum;
  }

  private interface Octave {
    double at(double x, double y, double z);
  }

  private Octave octave(int index) {
    var noise = new LatticeNoise(seed + index, solid);
    return switch (type) {
      case 0, 1 -> (x, y, z) -> noise.simplex(x, y, z, type == 1);
      case CELLULAR -> new CellularNoise(noise, jitter, metric, cellResult)::at;
      case 3 -> noise::perlin;
      case 4 -> noise::cubicValue;
      default -> noise::value;
    };
  }

  private void warp(double[] place) {
    double[] start = place.clone();
    double amplitude = warpAmplitude * warps.first();
    double frequency = warps.frequency();
    for (int i = 0; i < (warps.mode() == 0 ? 1 : warps.count()); i++) {
      double[] from = warps.mode() == 1 ? place : start;
      double x = from[0] * frequency;
      double y = from[1] * frequency;
      double z = from[2] * frequency;
      var noise = new LatticeNoise(seed + i, solid);
      for (int axis = 0; axis < (solid ? 3 : 2); axis++) {
        place[axis] += amplitude * noise.warp(warpType, axis, x, y, z);
      }
      amplitude *= warps.gain();
      frequency *= warps.lacunarity();
    }
  }
}
