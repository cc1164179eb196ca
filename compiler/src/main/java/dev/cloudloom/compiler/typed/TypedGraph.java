package dev.cloudloom.compiler.typed;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Timeline;
import dev.cloudloom.grammar.syntax.Graph;
import dev.cloudloom.grammar.syntax.Member;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A typed graph.
 *
 * @param body its parameters and options too; its results are the colour and whether to discard
 * @param controls its parameters and options, in the order declared
 * @param queries each is defined in the body
 * @param outputs those that it sets, by name; each is defined in the body
 * @param blending the render state, but for the entries that are in {@code entries}
 * @param entries what {@code state} and {@code preview} give a value, by name
 */
public record TypedGraph(
    Graph syntax,
    Kind kind,
    TypedBlock body,
    Map<Symbol, Control> controls,
    List<TypedPreset> presets,
    List<TypedKeys> keys,
    Timeline.@Nullable Loop loop,
    Map<Symbol, Member.Query> queries,
    Map<String, Symbol> outputs,
    RenderState blending,
    Preview.Mesh mesh,
    Map<String, TypedExpression> entries) {

  TypedGraph withoutQueries() {
    return new TypedGraph(
        syntax, kind, body, controls, presets, keys, loop, Map.of(), outputs, blending, mesh,
        entries);
  }

  /**
   * A parameter or an option.
   *
   * @param group empty when there is none
   */
  public record Control(Member.Parameter syntax, String group) {
    public boolean isOption() {
      return syntax.kind() == Member.Parameter.Kind.OPTION;
    }
  }

  /**
   * A {@code keys} block.
   *
   * @param target null if the keys name presets
   * @param along null for time
   * @param values one for each key, if there is a target
   * @param presets one for each key, if there is none
   */
  public record TypedKeys(
      Member.Keys syntax,
      @Nullable Symbol target,
      @Nullable Symbol along,
      List<TypedExpression> values,
      List<TypedPreset> presets) {}

  /**
   * A preset, with the values that it lists.
   *
   * @param family empty when there is none
   * @param sun those for the scene's sun
   */
  public record TypedPreset(
      String name,
      String family,
      String doc,
      Map<Symbol, TypedExpression> values,
      Map<Parameter, TypedExpression> sun) {}
}
