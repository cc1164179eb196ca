package dev.cloudloom.compiler.program;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked graph with its options fixed. Its IR is valid and not yet optimised.
 *
 * @param doc empty when there is none
 * @param parameters those of the graph, used or not, in the order declared
 * @param defaults a setting for each of them and for each of {@link Scene#parameters}
 * @param passes in the order of drawing. The last draws the picture, and the others draw images
 *     that later passes and the queries read. Those images are not among the parameters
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
    List<RenderPass> passes,
    List<Query> queries,
    PassOptions passOptions) {
  /** A program of one pass, with every optimisation on. */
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
        List.of(RenderPass.onScreen(List.of(color, discard))),
        queries,
        PassOptions.ALL);
  }

  /** The last pass's roots: the colour, whether to discard, and the distance if there is one. */
  public List<Value> roots() {
    return passes.getLast().roots();
  }

  /** A {@code vec4} with straight alpha, in linear light if the kind computes in it. */
  public Value color() {
    return roots().getFirst();
  }

  /** A {@code bool}. */
  public Value discard() {
    return roots().get(1);
  }

  /** A {@code float}: how far away a volume's cloud is, once {@code AddCloudDistance} has run. */
  public @Nullable Value distance() {
    return roots().size() > 2 ? roots().get(2) : null;
  }

  /** Whether it is drawn on a cube around the camera, and so is seen wherever the camera looks. */
  public boolean isVolume() {
    return kind == Kind.SURFACE && preview.mesh() == Preview.Mesh.VOLUME;
  }

  /** All the passes but the last. */
  public List<RenderPass> earlierPasses() {
    return passes.subList(0, passes.size() - 1);
  }

  /** With other roots for the last pass. */
  public Program withRoots(List<Value> roots) {
    return withPasses(earlierPasses(), RenderPass.onScreen(roots));
  }

  public Program withEarlierPasses(List<RenderPass> earlier) {
    return withPasses(earlier, passes.getLast());
  }

  private Program withPasses(List<RenderPass> earlier, RenderPass last) {
    List<RenderPass> passes = Stream.concat(earlier.stream(), Stream.of(last)).toList();
    return new Program(
        name,
        doc,
        kind,
        parameters,
        defaults,
        presets,
        state,
        preview,
        passes,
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
        passes,
        queries,
        passOptions);
  }

  public Program with(PassOptions options) {
    return new Program(
        name, doc, kind, parameters, defaults, presets, state, preview, passes, queries, options);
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
        passes,
        queries,
        passOptions);
  }
}
