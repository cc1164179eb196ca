package dev.cloudloom.export;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Suggestions;
import dev.cloudloom.nodes.StandardLibrary;
import java.nio.file.Path;
import java.util.List;

/** The way in for Java code: the compiler, with the standard library and the file decoders. */
public final class Graphs {
  private Graphs() {}

  /** A compiler for users' files. Keep it for several: it remembers what it read of the library. */
  public static Compiler compiler() {
    return new Compiler(new StandardLibrary(), new AssetFiles());
  }

  /**
   * Compiles a file's graph.
   *
   * @param assignments {@code NAME=VALUE} texts, as for {@code --set}
   * @throws InputException with all of the file's errors
   */
  public static Program load(Path file, String... assignments) {
    return compiler().compile(file, Overrides.of(assignments));
  }

  /**
   * New numbers for a parameter of the graph or of its scene, to give to {@code Frame.with}. A
   * {@code bool} is 0 or 1, and a colour is four sRGB numbers from 0 to 1.
   *
   * @throws InputException if there is no such parameter, or it cannot hold these numbers
   */
  public static Settings setting(Program program, String name, double... numbers) {
    Settings settings = Settings.NONE;
    for (Parameter parameter : numeric(program, name)) {
      Scalar scalar = parameter.type().scalar();
      Parameter.Range range = parameter.range();
      int count = parameter.type().components();
      if (numbers.length != count) {
        throw new InputException(
            "`" + name + "` takes " + (count == 1 ? "one number" : count + " numbers"));
      }
      for (double number : numbers) {
        double held = scalar.number(scalar.bits(number));
        if (!Double.isFinite(held) || (scalar != Scalar.FLOAT && held != number)) {
          throw new InputException("`" + name + "` cannot hold " + number);
        }
        if (range != null && range.binding() && (held < range.low() || held > range.high())) {
          throw new InputException(
              "`" + name + "` must be in " + range.low() + ".." + range.high() + ", not " + number);
        }
      }
      settings = settings.with(parameter, Literal.of(parameter.type(), numbers));
    }
    return settings;
  }

  /** The parameters of a name that hold numbers: the graph and its scene may each have one. */
  public static List<Parameter> numeric(Program program, String name) {
    List<Parameter> all =
        program.defaults().values().keySet().stream()
            .filter(parameter -> !(parameter.type() instanceof Type.Image))
            .toList();
    List<Parameter> named = all.stream().filter(each -> each.name().equals(name)).toList();
    if (named.isEmpty()) {
      throw new InputException(
          "`"
              + name
              + "` is not a `param` or `preview` entry that holds numbers"
              + Suggestions.didYouMean(name, all.stream().map(Parameter::name).toList()));
    }
    return named;
  }
}
