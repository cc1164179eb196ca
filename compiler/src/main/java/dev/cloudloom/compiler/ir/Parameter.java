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

  /** Each element takes one of the 224 vectors that WebGL 2 promises a shader. */
  public static final int LONGEST_ARRAY = 128;

  /** What a parameter means to a person, beyond its type. */
  public enum Role {
    NUMBER,
    /** A {@code vec4}, or an array of them, set in sRGB. The IR reads it in the working space. */
    COLOR,
    TEXTURE,
    /** An image that the compiler makes, such as a bake's. It comes from no file. */
    COMPUTED,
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
    SCENE,
    /** An argument of a batched query, which each entry has its own of. Only kernels make one. */
    ENTRY
  }

  /**
   * The values that a parameter should have.
   *
   * @param binding true for {@code in}, which setters enforce
   * @param cyclic true for {@code cycle}, where {@code high} is {@code low} again. If neither is
   *     true, it is a {@code slider} hint
   */
  public record Range(double low, double high, boolean binding, boolean cyclic) {
    public Range(double low, double high, boolean binding) {
      this(low, high, binding, false);
    }

    /** The range that is written with this word. */
    public static Range of(dev.cloudloom.grammar.syntax.Range.Kind kind, double low, double high) {
      return switch (kind) {
        case IN -> new Range(low, high, true, false);
        case SLIDER -> new Range(low, high, false, false);
        case CYCLE -> new Range(low, high, false, true);
      };
    }

    public double length() {
      return high - low;
    }

    /** A number brought into a cyclic range; any other range leaves it as it is. */
    public double wrap(double number) {
      return cyclic ? number - length() * Math.floor((number - low) / length()) : number;
    }

    /** What to add to get from one number to another, the short way round a cyclic range. */
    public double shortestStep(double from, double to) {
      return cyclic ? to - from - length() * Math.ceil((to - from) / length() - 0.5) : to - from;
    }
  }

  /**
   * How a host's sampler reads an image; it means nothing for other types.
   *
   * @param blendedInCode whether the graph wants a linear filter that the sampler cannot give, and
   *     so blends single texels itself
   */
  public record Sampling(boolean linear, boolean repeat, boolean mipmaps, boolean blendedInCode) {
    public static final Sampling DEFAULT = new Sampling(true, false, false);

    public Sampling(boolean linear, boolean repeat, boolean mipmaps) {
      this(linear, repeat, mipmaps, false);
    }

    /** The sampling that gives this one's picture for a format, on every GPU. */
    public Sampling forFormat(ImageFormat format) {
      return format == ImageFormat.FLOAT && linear
          ? new Sampling(false, repeat, false, true)
          : this;
    }
  }

  /** Few parameters share a name, and settings are looked up in every frame. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** The same with another holder. */
  public Parameter in(Storage holder) {
    return new Parameter(name, type, role, holder, range, sampling, group, doc);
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
