package dev.cloudloom.compiler.program;

import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One step in drawing a program: its roots are computed for every pixel of an image. A later pass
 * reads that image as a uniform.
 *
 * @param roots what the {@link Domain} asks for
 * @param attachment where the pixels go, which gives the pass its size and format
 * @param constants images that the pass reads as the graph wrote them, whatever the host sets
 */
public record RenderPass(
    List<Value> roots, Domain domain, Attachment attachment, Cadence cadence, Settings constants) {

  /** What a pixel of a pass stands for, and so which built-ins its roots may read. */
  public enum Domain {
    /**
     * An entry of a table, known only by its column and row. The slices of a 3D image lie one below
     * the other. The one root is a float or a vector of floats.
     */
    TABLE,
    /** A direction from the camera: a texel of a sky's keyframe. */
    DOME,
    /** A place on a canvas's world or on a level surface: a texel of its keyframe. */
    PLANE,
    /**
     * A point on the rectangle, mesh or sky that the host draws. The roots are a {@code vec4}
     * colour, a {@code bool} that discards it, and for some volumes a {@code float} distance.
     */
    SCREEN;

    /** Its name in messages. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How often a pass is drawn. */
  public enum Cadence {
    /** It reads only its constants and such passes' images, so it can be drawn before export. */
    ONCE,
    EVERY_FRAME
  }

  /** What a pass draws into. */
  public sealed interface Attachment {}

  /** The host's own frame buffer, of whatever size and format the host has chosen. */
  public record HostBuffer() implements Attachment {}

  /**
   * An image of the program's own.
   *
   * @param parameter the uniform through which later passes read it
   * @param bleeds whether its clear pixels then get their neighbours' colour
   */
  public record OwnImage(Parameter parameter, int width, int height, int depth, boolean bleeds)
      implements Attachment {
    public ImageFormat format() {
      return ((Type.Image) parameter.type()).format();
    }

    public long pixelCount() {
      return (long) width * height * depth;
    }
  }

  /** The pass that draws a program's picture. */
  public static RenderPass onScreen(List<Value> roots) {
    return new RenderPass(
        List.copyOf(roots), Domain.SCREEN, new HostBuffer(), Cadence.EVERY_FRAME, Settings.NONE);
  }

  /** The pass that stores a value in a texture, once. */
  public static RenderPass bake(Value value, OwnImage image, Settings constants) {
    return new RenderPass(List.of(value), Domain.TABLE, image, Cadence.ONCE, constants);
  }

  /** Of some passes in order, those that draw these images or any image that those need. */
  public static List<RenderPass> neededFor(Set<Parameter> images, List<RenderPass> passes) {
    Set<Parameter> wanted = new HashSet<>(images);
    List<RenderPass> needed = new ArrayList<>();
    for (RenderPass pass : passes.reversed()) {
      if (wanted.contains(pass.image().parameter())) {
        needed.addFirst(pass);
        wanted.addAll(Walk.uniforms(pass.roots()));
      }
    }
    return needed;
  }

  /** The image of a pass other than a program's last. */
  public OwnImage image() {
    return switch (attachment) {
      case OwnImage image -> image;
      case HostBuffer _ -> throw new IllegalStateException("this pass draws for the host");
    };
  }
}
