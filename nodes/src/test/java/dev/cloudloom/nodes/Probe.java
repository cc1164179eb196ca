package dev.cloudloom.nodes;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.program.Assets;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.grammar.Source;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Evaluates expressions of library nodes on the reference interpreter. */
final class Probe {
  static final Compiler COMPILER = new Compiler(new StandardLibrary(), new Pngs());

  private Probe() {}

  /** A graph of some kind with this body. */
  static Program graph(String kind, String body) {
    String text = "cloudloom 1\ngraph probe : " + kind + " {\n" + body + "\n}\n";
    return COMPILER.compile(new Source("probe.cloud", text), Path.of("."), Overrides.NONE);
  }

  /** A canvas expression's components, in a picture of one pixel at time 0. */
  static float[] components(String expression, int count) {
    Program program =
        graph("canvas", "output color = vec4(" + expression + ", 0".repeat(4 - count) + ")");
    return Arrays.copyOf(Interpreter.render(program, Frame.of(program).withSize(1, 1), 1), count);
  }

  /** A {@code float} expression at each pixel of a square canvas, at time 0. */
  static double[] field(String expression, int side) {
    Program program = graph("canvas", "output color = vec4(" + expression + ", 0, 0, 1)");
    float[] rgba = Interpreter.render(program, Frame.of(program).withSize(side, side), 1);
    return IntStream.range(0, side * side).mapToDouble(i -> rgba[i * 4]).toArray();
  }

  static double mean(String expression, int side) {
    return Arrays.stream(field(expression, side)).average().orElseThrow();
  }

  /** The greatest size that an expression reaches; NaN if it is ever that. */
  static double peak(String expression, int side) {
    return Arrays.stream(field(expression, side)).map(Math::abs).max().orElseThrow();
  }

  /** The module that decodes files for the product comes after this one. */
  private static final class Pngs implements Assets {
    @Override
    public Texture image(String name, byte[] content) {
      try {
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(content));
        int width = image.getWidth();
        int height = image.getHeight();
        return new Texture(width, height, 1, image.getRGB(0, 0, width, height, null, 0, width));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public Texture palette(String name, byte[] content) {
      return image(name, content);
    }
  }
}
