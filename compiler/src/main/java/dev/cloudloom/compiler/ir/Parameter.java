package dev.cloudloom.compiler.ir;

import org.jspecify.annotations.Nullable;

/**
 * A value that the host supplies. Its default is kept apart, so that changing one changes no code.
 *
 * @param range null when there is none; it applies to each component
 * @param group empty when there is none, as is {@code doc}
 */
public record Parameter(
    String name,
    Type type,
    Role role,
    Storage storage,
    @Nullable Range range,
    Sampling sampling,
    String group,
    String doc) {

  /** What a parameter means to a person, beyond its type. */
  public enum Role {
    NUMBER,
    /** A {@code vec4} that is set in sRGB. The IR reads it in the graph's working space. */
    COLOR,
    TEXTURE,
    PALETTE,
    GRADIENT,
    CURVE
  }

  /** Who holds the value. */
  public enum Storage {
    MATERIAL,
    INSTANCE,
    GLOBAL,
    /** Part of the scene, not declared by the graph. Its name may also be a graph parameter's. */
    SCENE
  }

  /**
   * The values that a parameter should have.
   *
   * @param binding true for {@code in}, which setters enforce; false for a {@code slider} hint
   */
  public record Range(double low, double high, boolean binding) {}

  /** How an image is sampled; it means nothing for other types. */
  public record Sampling(boolean linear, boolean repeat, boolean mipmaps) {
    public static final Sampling DEFAULT = new Sampling(true, false, false);
  }

  /** An undocumented parameter of the material. */
  public static Parameter of(String name, Type type) {
    Role role = type instanceof Type.Image ? Role.TEXTURE : Role.NUMBER;
    return new Parameter(name, type, role, Storage.MATERIAL, null, Sampling.DEFAULT, "", "");
  }

  /** One that a host supplies and no graph declares. */
  public static Parameter ofScene(String name, Type type, Role role, String doc) {
    return new Parameter(name, type, role, Storage.SCENE, null, Sampling.DEFAULT, "", doc);
  }
}
