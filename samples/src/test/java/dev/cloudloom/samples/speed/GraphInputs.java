package dev.cloudloom.samples.speed;

import dev.cloudloom.assets.Png;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Graphs as an artist leaves them, at any scale. Each part of one grows with the scale. */
final class GraphInputs {
  private GraphInputs() {}

  /**
   * {@code weather_sky} with a painted map of 512 pixels a side at scale 1. It also gains two
   * placed clouds, four keyed presets and a query for each step of scale.
   */
  static Path directedSky(int scale) throws IOException {
    Path folder = folder(scale);
    picture(folder.resolve("map.png"), 512 * (int) Math.sqrt(scale), 512 * (int) Math.sqrt(scale));
    String preset = "preset day%d : weather { coverage = 0.%1$d  wind_speed = vec2(%1$d, 4) }\n";
    String additions =
        "weather = painted_weather(forecast, map: texture(\"map.png\"))\n"
            + "lobe0 = altocumulus(storms, weather, mid_cloud, wind_speed: wind_speed)\n"
            + each(scale, GraphInputs::placedClouds)
            + each(4 * scale, preset::formatted)
            + "keys along time {\n"
            + each(4 * scale, "at %d0 = day%1$d smooth\n"::formatted)
            + "}\nkeys hour along time { at 0 = 9  at 600 = 33 }\n"
            + ("layers = lobe" + scale);
    String text =
        Files.readString(Path.of("samples/weather_sky.cloud"))
            .replace("weather_sky", "directed")
            .replace("weather = weather_front", "forecast = weather_front")
            .replaceFirst("layers = altocumulus.*", additions);
    return Files.writeString(folder.resolve("directed.cloud"), text);
  }

  private static String placedClouds(int number) {
    return """
        hero%1$d = hero_cloud(lobe%2$d, position: vec3(%1$d700, 1300, -11000), seed: %1$d)
        lobe%1$d = cloud_lobe(hero%1$d, position: vec3(%1$d200, 3500, -9000))
        query inside%1$d(point) = hero%1$d.x
        """
        .formatted(number, number - 1);
  }

  /** A 2D scene with five keyed layers, presets and queries for each step of scale, and a blur. */
  static Path keyedScene(int scale) throws IOException {
    Path folder = folder(scale);
    String text =
        """
        cloudloom 2
        graph keyed : canvas {
        param hour: float = 12 cycle 0..24
        keys hour along time { at 0 = 6  at 60 = 30 }
        layer0 = #4a90e0
        %s
        scene = vec4(layer%d)
        taps = repeat i in 9 carry (sum = vec4(0)) {
          next sum = sum + buffer(scene, at: uv + vec2(i - 4, 0) / resolution) / 9
        }
        output color = taps.sum
        }
        """
            .formatted(each(5 * scale, GraphInputs::keyedLayer), 5 * scale);
    return Files.writeString(folder.resolve("keyed.cloud"), text);
  }

  private static String keyedLayer(int number) {
    return """
        param amount%1$d: float = 0.3 in 0..1
        param speed%1$d: float = 0.02
        param tint%1$d: color = #e8e8f0
        cover%1$d = coverage(fbm(gradient_noise(uv, seed: %1$d), at: scroll(speed: speed%1$d)), amount%1$d)
        layer%1$d = mix(layer%2$d, tint%1$d, cover%1$d)
        keys speed%1$d along time { at 0 = 0.01 smooth  at %1$d = 0.05  at 900 = 0.01 }
        keys tint%1$d along hour { at 6 = #f0a070  at 12 = #ffffff smooth  at 22 = #101830 }
        preset thick%1$d { amount%1$d = 0.7 }
        query cover_of%1$d(uv) = cover%1$d
        """
        .formatted(number, number - 1);
  }

  /** A picture to match, of 1920×1080 pixels at scale 1. */
  static Path painting(int scale) throws IOException {
    int root = (int) Math.sqrt(scale);
    return picture(folder(scale).resolve("painting.png"), 1920 * root, 1080 * root);
  }

  static Path folder(int scale) throws IOException {
    return Files.createDirectories(Path.of("target/bench/inputs" + scale));
  }

  /** Soft blots with a little grain, which compress about as a painting does. */
  static Path picture(Path file, int width, int height) throws IOException {
    Random grain = new Random(1);
    int[] argb = new int[width * height];
    for (int i = 0; i < argb.length; i++) {
      double blot = Math.sin(i % width * 19.0 / width) * Math.sin(i * 13.0 / argb.length);
      argb[i] = 0xff000000 | (128 + (int) (100 * blot) + grain.nextInt(4)) * 0x010100 | 0xe0;
    }
    return Files.write(file, Png.encode(width, height, argb));
  }

  /** The texts for the numbers from 1 up, joined. */
  static String each(int count, IntFunction<String> text) {
    return IntStream.rangeClosed(1, count).mapToObj(text).collect(Collectors.joining());
  }
}
