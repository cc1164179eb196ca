package dev.cloudloom.compiler.program;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * A checked graph with its options fixed. Its IR is valid and not yet optimised.
 *
 * @param doc empty when there is none
 * @param parameters those of the graph, used or not, in the order declared
 * @param defaults a setting for each of them and for each of {@link Scene#parameters}
 * @param color a {@code vec4} with straight alpha, in linear light if the kind computes in it
 * @param discard a {@code bool}
 */
public record Program(
    String name,
    String doc,
    Kind kind,
    List<Parameter> parameters,
    Settings defaults,
    List<Preset> presets,
    RenderState state,
    Preview preview,
    Value color,
    Value discard,
    List<Query> queries,
    PassOptions passOptions) {
  /** With every optimisation on. */
  public Program(
      String name,
      String doc,
      Kind kind,
      List<Parameter> parameters,
      Settings defaults,
      List<Preset> presets,
      RenderState state,
      Preview preview,
      Value color,
      Value discard,
      List<Query> queries) {
    this(
        name,
        doc,
        kind,
        parameters,
        defaults,
        presets,
        state,
        preview,
        color,
        discard,
        queries,
        PassOptions.ALL);
  }

  /** What passes work on: the colour, then whether to discard. */
  public List<Value> roots() {
    return List.of(color, discard);
  }

  public Program withRoots(List<Value> roots) {
    return new Program(
        name,
        doc,
        kind,
        parameters,
        defaults,
        presets,
        state,
        preview,
        roots.get(0),
        roots.get(1),
        queries,
        passOptions);
  }

  /** With further parameters, which every preset sets alike. */
  public Program withMore(Settings more) {
    List<Parameter> all = new ArrayList<>(parameters);
    all.addAll(more.values().keySet());
    List<Preset> longer =
        presets.stream().map(p -> new Preset(p.name(), p.doc(), p.settings().with(more))).toList();
    return new Program(
        name,
        doc,
        kind,
        all,
        defaults.with(more),
        longer,
        state,
        preview,
        color,
        discard,
        queries,
        passOptions);
  }

  public Program with(PassOptions options) {
    return new Program(
        name,
        doc,
        kind,
        parameters,
        defaults,
        presets,
        state,
        preview,
        color,
        discard,
        queries,
        options);
  }

  public Program withDefaults(Settings settings) {
    return new Program(
        name,
        doc,
        kind,
        parameters,
        settings,
        presets,
        state,
        preview,
        color,
        discard,
        queries,
        passOptions);
  }
}
