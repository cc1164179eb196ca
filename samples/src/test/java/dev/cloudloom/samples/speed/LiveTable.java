package dev.cloudloom.samples.speed;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The scheduled samples against their exact pictures: one {@code bench --live} for each row. */
final class LiveTable {
  private static final List<String> RUNS =
      List.of(
          "cumulus_sky.cloud --motion still",
          "cumulus_sky.cloud --motion turning",
          "cumulus_sky.cloud --motion driving",
          "cumulus_sky.cloud --motion flying --set flight=true",
          "volumetric_clouds.cloud --motion flying");

  private LiveTable() {}

  static void print(String size) throws IOException, InterruptedException {
    Suite.header(
        size + ", 2 threads",
        "Kernel, ms",
        "Cheaper than exact",
        "OpenGL, ms",
        "Cheaper than exact",
        "Slowest in fifty, ms",
        "dB",
        "First frame, dB",
        "Edges",
        "Flicker",
        "Rays",
        "Loop iterations",
        "Texture reads",
        "Buffers, MB");
    for (String run : RUNS) {
      JsonObject result =
          JsonParser.parseString(
                  CommandTimes.cloudloom(
                      "bench samples/" + run + " --live --json --threads 2 --size " + size))
              .getAsJsonObject();
      Suite.row(
          "`" + run.replace(".cloud", "") + "`",
          figure(result, "live_cpu_ms"),
          gain(result, "cpu_ms"),
          figure(result, "live_gl_ms"),
          gain(result, "gl_ms"),
          figure(result, "live_worst_ms"),
          figure(result, "live_db"),
          figure(result, "live_first_db"),
          figure(result, "live_edges"),
          figure(result, "live_flicker"),
          count(result, "live_rays"),
          count(result, "live_iterations"),
          count(result, "live_texture_reads"),
          Suite.figure(result.get("live_buffer_bytes").getAsDouble() / 1e6));
    }
  }

  private static String figure(JsonObject result, String key) {
    return Suite.figure(result.get(key).getAsDouble());
  }

  private static String gain(JsonObject result, String exact) {
    return Suite.figure(result.get(exact).getAsDouble() / result.get("live_" + exact).getAsDouble())
        + "×";
  }

  private static String count(JsonObject result, String key) {
    return String.format(Locale.ROOT, "%,d", result.get(key).getAsLong());
  }
}
