package dev.cloudloom.samples.ports;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.render.Renderer;
import java.util.List;

/** Draws one sample on the calling thread. */
public abstract sealed class Port implements Renderer permits PixelClouds, VolumetricClouds {
  /** The samples that have a port. */
  public static final List<String> SAMPLES = List.of("pixel_clouds", "volumetric_clouds");

  public static Port of(String sample) {
    return switch (sample) {
      case "pixel_clouds" -> new PixelClouds();
      case "volumetric_clouds" -> new VolumetricClouds();
      default -> throw new IllegalArgumentException(sample + " has no port");
    };
  }

  @Override
  public void draw(Frame frame, float[] rgba) {
    throw new UnsupportedOperationException("a port draws only 8-bit pixels");
  }

  @Override
  public void close() {}

  static Setting setting(Frame frame, String name) {
    return frame.settings().values().keySet().stream()
        .filter(parameter -> parameter.name().equals(name))
        .map(frame.settings()::get)
        .findFirst()
        .orElseThrow();
  }

  static float[] vector(Frame frame, String name) {
    Literal literal = (Literal) setting(frame, name);
    float[] components = new float[literal.type().components()];
    for (int i = 0; i < components.length; i++) {
      components[i] = (float) literal.number(i);
    }
    return components;
  }

  static float number(Frame frame, String name) {
    return vector(frame, name)[0];
  }

  static float saturate(float x) {
    return Math.min(Math.max(x, 0), 1);
  }

  static int toByte(float x) {
    return (int) (saturate(x) * 255 + 0.5f);
  }

  static float sqrt(float x) {
    return (float) Math.sqrt(x);
  }
}
