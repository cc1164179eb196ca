package dev.cloudloom.samples.engines;

import com.google.gson.Gson;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.render.Picture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tells a capture script what to draw, in shots.json, and reads the RGBA files that it leaves. */
final class ShotList {
  /** How much further the far plane is than the near one: what 24 bits of depth resolve well. */
  private static final double DEPTH_RANGE = 1e5;

  private ShotList() {}

  /**
   * Writes the list.
   *
   * @param exports each program's folder, directly under {@code folder}
   * @param extras more entries for a shot, which only one engine needs
   */
  static void write(
      List<Shot> shots,
      Path folder,
      Map<Program, Path> exports,
      Function<Shot, Map<String, Object>> extras)
      throws IOException {
    Files.createDirectory(folder.resolve("results"));
    List<Map<String, Object>> entries = new ArrayList<>();
    for (Shot shot : shots) {
      Map<String, Object> entry = describe(shot);
      entry.put("folder", folder.relativize(exports.getOrDefault(shot.program(), folder)) + "");
      entry.putAll(extras.apply(shot));
      entries.add(entry);
    }
    Files.writeString(folder.resolve("shots.json"), new Gson().toJson(entries));
  }

  /** Reads what the script saved for a shot, under the name it was given plus a suffix. */
  static Picture read(Shot shot, Path folder, String suffix) throws IOException {
    Picture picture = new Picture(shot.width(), shot.height());
    int[] pixels = picture.argb();
    ByteBuffer.wrap(Files.readAllBytes(folder.resolve(file(shot) + suffix)))
        .asIntBuffer()
        .get(pixels);
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = Integer.rotateRight(pixels[i], 8);
    }
    return picture;
  }

  static double[] numbers(Literal literal) {
    return IntStream.range(0, literal.type().components()).mapToDouble(literal::number).toArray();
  }

  private static Map<String, Object> describe(Shot shot) {
    Program program = shot.program();
    Settings settings = shot.frame().settings();
    Map<String, double[]> scene = new LinkedHashMap<>();
    for (Parameter parameter : Scene.parameters(program.kind())) {
      if (settings.get(parameter) instanceof Literal literal) {
        scene.put(parameter.name(), numbers(literal));
      }
    }
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("name", shot.name());
    entry.put("file", file(shot));
    entry.put("graph", program.name());
    entry.put("kind", program.kind().word());
    entry.put("width", shot.width());
    entry.put("height", shot.height());
    entry.put("time", Shot.TIME);
    entry.put("scene", scene);
    if (shot.preset() != null) {
      entry.put("preset", shot.preset().name());
    }
    if (program.kind() == Kind.CANVAS) {
      entry.put("rectangle", rectangle(shot));
      return entry;
    }
    double far = program.kind() == Kind.SKY ? 0 : 4 * settings.literal(Scene.MESH_SIZE).number(0);
    if (shot.staging() instanceof Staging.Mountain mountain) {
      entry.put("mountain", mountain.corners());
      far = Math.max(far, 20 * mountain.height());
    }
    entry.put("far", Math.max(far, 4000));
    entry.put("near", Math.max(far, 4000) / DEPTH_RANGE);
    entry.put("mesh", program.preview().mesh().name().toLowerCase(Locale.ROOT));
    return entry;
  }

  /** Left, top, width and height in the world. */
  private static double[] rectangle(Shot shot) {
    if (shot.staging() instanceof Staging.Pinned(int left, int top, int width, int height)) {
      return new double[] {left, top, width, height};
    }
    double[] centre = numbers(shot.frame().settings().literal(Scene.CAMERA_2D));
    return new double[] {
      centre[0] - shot.width() / 2.0, centre[1] - shot.height() / 2.0, shot.width(), shot.height()
    };
  }

  private static String file(Shot shot) {
    return "results/" + shot.name() + ".rgba";
  }
}
