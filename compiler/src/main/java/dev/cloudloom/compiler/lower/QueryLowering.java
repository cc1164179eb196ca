package dev.cloudloom.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.clock.PlayKeys;
import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.program.Query;
import dev.cloudloom.compiler.program.SceneLight;
import dev.cloudloom.compiler.program.Timeline;
import dev.cloudloom.compiler.types.Coordinate;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.grammar.syntax.Name;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a query's value with a uniform for each built-in that only its caller can know. */
final class QueryLowering extends Rewriter {
  private final String name;
  private final Span span;
  private final @Nullable SceneLight light;
  private final List<String> listed;
  private final Map<String, Query.Argument> arguments = new HashMap<>();

  private QueryLowering(String name, Span span, List<String> listed, @Nullable SceneLight light) {
    super(new Builder());
    this.name = name;
    this.span = span;
    this.listed = listed;
    this.light = light;
    for (Builtin builtin : Builtin.values()) {
      offer(builtin.word(), builtin.type(), builtin.rate().isUniform());
    }
    for (Coordinate coordinate : Coordinate.values()) {
      offer(
          coordinate.word(),
          coordinate.type(),
          coordinate == Coordinate.TIME || coordinate == Coordinate.ASPECT);
    }
  }

  static Query of(
      Member.Query syntax, Value value, FieldCoordinates coordinates, Timeline timeline) {
    List<String> listed = syntax.arguments().stream().map(Name::text).toList();
    return new QueryLowering(syntax.name().text(), syntax.name().span(), listed, null)
        .lower(syntax.doc(), value, coordinates, timeline);
  }

  /** The query for an output that drives one of the scene's lights. */
  static Query of(
      SceneLight light, Span span, Value value, FieldCoordinates coordinates, Timeline timeline) {
    return new QueryLowering(light.word(), span, List.of(), light)
        .lower(light.doc(), value, coordinates, timeline);
  }

  private void offer(String word, Type type, boolean perFrame) {
    // No parameter of a graph or of its scene is equal to this.
    Parameter parameter = Parameter.ofScene(word, type, Parameter.Role.NUMBER, "");
    arguments.put(word, new Query.Argument(parameter, perFrame));
  }

  private Query.Argument argument(String word) {
    return requireNonNull(arguments.get(word));
  }

  private Query lower(String doc, Value value, FieldCoordinates coordinates, Timeline timeline) {
    Map<Value, Value> given = new HashMap<>();
    for (Coordinate coordinate : Coordinate.values()) {
      Value standIn = standIn(coordinate);
      coordinates.variables(coordinate).forEach(variable -> given.put(variable, standIn));
    }
    List<Value> played =
        PlayKeys.apply(RemoveDeadVariables.copyInto(ir, List.of(value), given), timeline);
    List<Value> roots = RemoveDeadVariables.apply(run(played));
    check(roots);
    return new Query(
        name,
        doc,
        listed.stream().map(this::argument).toList(),
        SharedPipelines.bound(roots).getFirst(),
        light);
  }

  private Value standIn(Coordinate coordinate) {
    if (coordinate == Coordinate.TIME) {
      return ir.input(Builtin.TIME);
    }
    return coordinate == Coordinate.INDEX && !listed.contains(coordinate.word())
        ? ir.integer(0)
        : ir.uniform(argument(coordinate.word()).parameter());
  }

  @Override
  protected Value rewrite(Value old) {
    if (FieldCoordinates.isObserver(old)) {
      return Stream.of("camera", "point", "position")
          .filter(listed::contains)
          .findFirst()
          .map(word -> ir.uniform(argument(word).parameter()))
          .orElseGet(() -> ir.input(Builtin.CAMERA));
    }
    return old.expr() instanceof Expr.Input(Builtin builtin)
            && builtin != Builtin.TIME
            && (listed.contains(builtin.word()) || !isTheScenes(builtin))
        ? ir.uniform(argument(builtin.word()).parameter())
        : super.rewrite(old);
  }

  private static boolean isTheScenes(Builtin builtin) {
    return builtin.rate().isUniform() && builtin != Builtin.RESOLUTION;
  }

  private void check(List<Value> roots) {
    Set<String> missing = new LinkedHashSet<>();
    for (Value value : Walk.everything(roots)) {
      if (Quads.isDerivative(value)) {
        throw new CompileException(span, "a query has no screen, so it cannot take a derivative");
      } else if (value.expr() instanceof Expr.Uniform(Parameter parameter)
          && arguments.containsKey(parameter.name())
          && argument(parameter.name()).parameter().equals(parameter)
          && !listed.contains(parameter.name())) {
        missing.add("`" + parameter.name() + "`");
      }
    }
    if (!missing.isEmpty()) {
      throw new CompileException(
          span,
          "`"
              + name
              + "` reads "
              + ErrorCollector.listed(List.copyOf(missing), "and")
              + (light != null
                  ? ", but a light of the scene is the same for every pixel"
                  : ", which only its caller can know; add "
                      + (missing.size() == 1 ? "it" : "them")
                      + " between the brackets"));
    }
  }
}
