package dev.cloudloom.compiler;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.program.Assets;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Compiles and draws small graphs, with a small library and made-up image files. */
public final class Clouds {
  static final String NODES =
      """
      cloudloom 1
      /// Samples elsewhere.
      node resample<T: float>(
        /// What to sample.
        source: field(uv) T,
        at: vec2 = uv,
      ) -> T { return source(at) }
      node remap<T: float>(value: T, gain: float = 2 in 0..4) -> T { return value * gain }
      node third(source: field(index) float) -> float { return source(2) }
      node height() -> float { return position.y * 2 }
      node eye() -> vec3 { return camera }
      node stripes() -> float { return fract(uv.x * 8) }
      node grain() -> float {
        tile = texture("blue_noise.png", wrap: repeat)
        return sample(tile).r
      }
      node _hidden() -> float { return 1 }
      """;

  /** An image file is its width, then the grey of each pixel. */
  private static final class Greys implements Assets {
    @Override
    public Texture image(String name, byte[] content) {
      if (content.length < 2) {
        throw new InputException(name + ": this is not an image");
      }
      int[] argb = new int[content.length - 1];
      Arrays.setAll(argb, i -> 0xff000000 | 0x010101 * Byte.toUnsignedInt(content[i + 1]));
      return new Texture(content[0], argb.length / content[0], 1, argb);
    }

    @Override
    public Texture palette(String name, byte[] content) {
      return image(name, content);
    }
  }

  static final Compiler COMPILER = compiler(new Source("basics.cloud", NODES));

  private Clouds() {}

  static Compiler compiler(Source... files) {
    Library library =
        new Library() {
          @Override
          public List<Source> sources() {
            return List.of(files);
          }

          @Override
          public Optional<byte[]> resource(String name) {
            return name.equals("blue_noise.png")
                ? Optional.of(new byte[] {1, 51})
                : Optional.empty();
          }
        };
    return new Compiler(library, new Greys());
  }

  /** A canvas graph whose body starts on the file's second line. */
  public static String canvas(String body) {
    return graph("canvas", body);
  }

  public static String graph(String kind, String body) {
    return "graph g : " + kind + " {\n" + body + "\n}\n";
  }

  /** Text after the version, which is put on its first line. */
  static Source source(String text) {
    return new Source("g.cloud", "cloudloom 1 " + text);
  }

  public static Program compile(String text, String... assignments) {
    return COMPILER.compile(source(text), Path.of(""), Overrides.of(assignments));
  }

  /** The one pixel of a 1×1 picture at time 3, where {@code uv} is 0.5. */
  static float[] pixel(Program program) {
    return Interpreter.render(program, Frame.of(program).withSize(1, 1).withTime(3), 1);
  }

  /** The value of a scalar expression after some bindings, with some nodes. */
  static float number(String nodes, String bindings, String expression) {
    return pixel(compile(nodes + canvas(bindings + "\noutput color = float(" + expression + ")")))[
        0];
  }

  /** Each error of a run, as {@code line:column: message}. */
  static List<String> errors(Runnable run) {
    try {
      run.run();
      return List.of();
    } catch (InputException e) {
      return e.diagnostics().stream()
          .map(
              each ->
                  each.toString().lines().findFirst().orElseThrow().replaceFirst("^g\\.cloud:", ""))
          .toList();
    }
  }

  public static List<String> errors(String text) {
    return errors(() -> COMPILER.check(source(text), Path.of("")));
  }

  static Parameter parameter(Program program, String name) {
    return program.defaults().values().keySet().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  static Setting setting(Program program, String name) {
    return program.defaults().get(parameter(program, name));
  }
}
