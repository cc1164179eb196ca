package dev.cloudloom.glsl.print;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The names at a shader's top level. Parameters choose first, so that they keep their own. */
final class Symbols {
  private final Profile profile;
  private final Names names;
  private final Map<Parameter, String> uniforms = new LinkedHashMap<>();
  private final Map<Expr, String> leaves = new HashMap<>();
  private final Map<Function, String> functions = new HashMap<>();
  private final Map<Function, List<Value>> handed = new HashMap<>();

  Symbols(Profile profile, List<Parameter> parameters) {
    this.profile = profile;
    Set<String> parts = profile.parts().stream().map(Part::name).collect(Collectors.toSet());
    names = profile.dialect().names(profile.reserved().or(parts::contains));
    parameters.forEach(p -> uniforms.put(p, names.isFree(p.name()) ? global(p.name()) : ""));
    uniforms.replaceAll((parameter, name) -> name.isEmpty() ? global(parameter.name()) : name);
    uniforms.forEach((parameter, name) -> leaves.put(new Expr.Uniform(parameter), name));
    profile.readings().forEach((leaf, reading) -> leaves.put(leaf, reading.fragment()));
  }

  Map<Parameter, String> uniforms() {
    return uniforms;
  }

  /** Takes a name at the top level. All of those must be taken before any {@link #locals}. */
  String global(String hint) {
    String name = names.fresh(hint);
    return profile.attributes().contains(name) ? names.fresh(hint) : name;
  }

  Names locals() {
    return names.nested();
  }

  void declare(Value constant) {
    leaves.put(constant.expr(), global("LOOKUP"));
  }

  /**
   * Names a function.
   *
   * @param inputs what it or its callees read, yet only a main function can
   */
  void declare(Function function, String hint, List<Value> inputs) {
    String supplied = Legalise.suppliedAs(function);
    functions.put(function, supplied != null ? supplied : global(hint));
    handed.put(function, inputs);
  }

  /** A constant as code, which the dialect may spell otherwise than a default value. */
  String literal(Literal literal) {
    return profile.dialect() == Dialect.GODOT
        ? Syntax.godotLiteral(literal)
        : Syntax.literal(literal);
  }

  /** The text of a uniform, a built-in or a constant array. */
  String name(Value leaf) {
    return requireNonNull(leaves.get(leaf.expr()), leaf::toString);
  }

  String name(Function function) {
    return requireNonNull(functions.get(function));
  }

  List<Value> handedTo(Function function) {
    return requireNonNull(handed.get(function));
  }
}
