package dev.cloudloom.compiler.lower;

import dev.cloudloom.compiler.clock.MovingRoots;
import dev.cloudloom.compiler.clock.PlayKeys;
import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.live.CacheSite;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pipeline.Parallel;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Layer;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.compiler.program.Preset;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Query;
import dev.cloudloom.compiler.program.RenderPass;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.SceneLight;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.program.Timeline;
import dev.cloudloom.compiler.resolve.CompilationUnit;
import dev.cloudloom.compiler.typed.Symbol;
import dev.cloudloom.compiler.typed.TypedBinding;
import dev.cloudloom.compiler.typed.TypedGraph;
import dev.cloudloom.grammar.syntax.Graph;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lowers one graph to a program. Each binding is tried, whatever became of the others. */
final class GraphLowering {
  private final TypedGraph graph;
  private final ErrorCollector errors;
  private final List<String> declared;
  private final LoweringContext context;
  private final Environment environment;
  private final OverrideParser texts;
  private final ParameterLowering controls;
  private final Map<Symbol, List<Value>> bindings = new LinkedHashMap<>();

  GraphLowering(
      TypedGraph graph,
      List<String> assignments,
      ImageLoader loader,
      ErrorCollector errors,
      ValueCapture capture) {
    boolean linear = graph.kind().isLinear();
    this.graph = graph;
    this.errors = errors;
    this.declared = graph.controls().keySet().stream().map(Symbol::name).toList();
    this.context =
        new LoweringContext(
            loader,
            declared,
            false,
            CompilationUnit.Origin.USER,
            graph.syntax().name().span(),
            capture);
    this.environment = new Environment(context, CompilationUnit.Origin.USER, linear);
    this.texts = new OverrideParser(assignments, context, linear, errors);
    this.controls = new ParameterLowering(graph, context, environment, texts);
  }

  Optional<Program> lower(List<String> presetNames) {
    graph.body().definitions().forEach(definition -> errors.attempt(() -> define(definition)));
    List<Value> outputs = new ArrayList<>();
    graph
        .body()
        .results()
        .forEach(result -> errors.attempt(() -> outputs.add(environment.value(result))));
    Map<Layer, Value> layers = new EnumMap<>(Layer.class);
    for (Layer layer : Layer.values()) {
      ifSet(layer.word(), symbol -> layers.put(layer, environment.get(symbol).value()));
    }
    List<Value> read = new ArrayList<>(outputs);
    read.addAll(layers.values());
    new BuiltinCheck(graph.kind(), errors).check(bindings);
    List<Value> roots = bound(outputs, layers);
    boolean complete = roots.size() == 2 + layers.size();
    checkCaches(roots);
    PresetLowering looks = new PresetLowering(graph, controls, context.images, errors);
    Map<String, Settings> listed = looks.listed();
    TimelineLowering keys = new TimelineLowering(graph, controls, context.images, errors);
    MovingRoots moving = new MovingRoots(roots);
    Timeline timeline = keys.lower(listed, moving);
    roots = PlayKeys.apply(moving, timeline);
    // These are bounded only to report their errors.
    bound(
        bindings.entrySet().stream()
            .filter(each -> !environment.hasRead(each.getKey()))
            .flatMap(each -> each.getValue().stream())
            .toList());

    List<Query> queries = queries(timeline);
    queries.forEach(query -> read.add(query.value()));
    if (context.capture.isWanted()) {
      context.capture.finish(
          context, graph.kind(), values -> PlayKeys.apply(bound(values), timeline));
      read.addAll(context.capture.values());
      if (!complete) {
        roots = List.of(context.builder.ir.constant(Type.VEC4, 0), context.builder.ir.bool(true));
        layers.clear();
        complete = true;
      }
    }
    StateAndPreviewLowering stateAndPreview = new StateAndPreviewLowering(graph, controls, errors);
    List<RenderPass> passes = new ArrayList<>(context.images.bakesFor(read));
    timeline
        .tracks()
        .forEach(
            track -> track.images().forEach(image -> read.add(context.builder.ir.uniform(image))));
    Settings own =
        controls
            .defaults()
            .with(timeline.weights())
            .with(context.images.readBy(read))
            .with(replaced(passes));
    Settings scene = stateAndPreview.scene();
    List<Preset> presets = looks.presets(keys.withWeights(listed, timeline), own, scene);
    Settings defaults =
        context.images.withoutFringes(
            overridden(
                own.with(scene)
                    .with(looks.chosen(presetNames, presets))
                    .with(timeline.stopping(it -> texts.names().contains(it.name()))),
                complete));
    stateAndPreview.checkView(defaults);
    checkMipmaps(defaults);
    presets.forEach(preset -> checkMipmaps(preset.settings()));
    RenderState state = stateAndPreview.state();
    Preview preview = stateAndPreview.preview();
    if (!complete) {
      return Optional.empty();
    }
    passes.add(RenderPass.onScreen(roots.subList(0, 2)));
    Iterator<Value> layerRoots = roots.listIterator(2);
    layers.replaceAll((_, _) -> layerRoots.next());
    Graph syntax = graph.syntax();
    return Optional.of(
        new Program(
            syntax.name().text(),
            syntax.doc(),
            graph.kind(),
            List.copyOf(own.values().keySet()),
            defaults,
            presets,
            timeline,
            state,
            preview,
            List.copyOf(passes),
            layers,
            List.copyOf(queries),
            PassOptions.ALL));
  }

  /** The graph's queries, and then those for the lights that it drives. */
  private List<Query> queries(Timeline timeline) {
    FieldCoordinates coordinates = context.coordinates;
    List<Supplier<Query>> lowerings = new ArrayList<>();
    graph
        .queries()
        .forEach(
            (symbol, query) ->
                errors.attempt(
                    () ->
                        copied(symbol)
                            .ifPresent(
                                value ->
                                    lowerings.add(
                                        () ->
                                            QueryLowering.of(
                                                query, value, coordinates, timeline)))));
    for (SceneLight light : SceneLight.values()) {
      ifSet(
          light.word(),
          symbol ->
              copied(symbol)
                  .ifPresent(
                      value ->
                          lowerings.add(
                              () ->
                                  QueryLowering.of(
                                      light, symbol.span(), value, coordinates, timeline))));
    }
    List<Query> queries = new ArrayList<>();
    Parallel.outcomes(lowerings, Supplier::get)
        .forEach(query -> errors.attempt(() -> queries.add(query.get())));
    return queries;
  }

  /** A query's value, unless the graph is too large already. It is a copy of all that it reads. */
  private Optional<Value> copied(Symbol query) {
    if (context.builder.isPastLimit()) {
      return Optional.empty();
    }
    Value value = environment.get(query).value();
    context.builder.spend(Walk.everything(List.of(value)).size(), query.span());
    return Optional.of(value);
  }

  private void ifSet(String output, Consumer<Symbol> action) {
    Symbol symbol = graph.outputs().get(output);
    if (symbol != null) {
      errors.attempt(() -> action.accept(symbol));
    }
  }

  /** The files that {@code --set} puts in place of baked images. */
  private Settings replaced(List<RenderPass> bakes) {
    Map<Parameter, Setting> files = new LinkedHashMap<>();
    for (RenderPass bake : bakes) {
      RenderPass.OwnImage image = bake.image();
      if (texts.names().contains(image.parameter().name())) {
        Texture slices = new Texture(1, 1, image.depth(), new int[image.depth()]);
        errors.attempt(
            () -> files.put(image.parameter(), texts.setting(image.parameter(), slices)));
      }
    }
    return new Settings(files);
  }

  /** three.js leaves a volume's levels to drivers, which halve an odd side in different ways. */
  private void checkMipmaps(Settings settings) {
    settings
        .values()
        .forEach(
            (parameter, setting) -> {
              if (parameter.sampling().mipmaps()
                  && setting instanceof Texture image
                  && image.depth() > 1
                  && Integer.bitCount(image.pixelCount()) != 1) {
                errors.add(
                    graph.syntax().name().span(),
                    "`"
                        + parameter.name()
                        + "` is a 3D texture with mipmaps, so its sides must be powers of two, not "
                        + image.width()
                        + " by "
                        + image.height()
                        + " by "
                        + image.depth());
              }
            });
  }

  boolean isPastLimit() {
    return context.builder.isPastLimit();
  }

  private void define(TypedBinding definition) {
    TypedGraph.Control control = graph.controls().get(definition.symbol());
    if (control != null) {
      controls.define(definition, control);
      return;
    }
    Lowered lowered = environment.define(definition);
    List<Lowered> parts =
        lowered instanceof Lowered.Several(List<Lowered> all) ? all : List.of(lowered);
    bindings.put(
        definition.symbol(),
        parts.stream().filter(Lowered.Plain.class::isInstance).map(Lowered::value).toList());
  }

  /** Values as valid IR; none, if a loop among them has no bound. */
  private List<Value> bound(List<Value> values) {
    return bound(values, Map.of());
  }

  private List<Value> bound(List<Value> values, Map<Layer, Value> layers) {
    return errors.attempt(
        () ->
            SharedPipelines.bound(
                graph.kind() == Kind.SKY
                    ? SkyOutputs.bind(values, layers, context.coordinates)
                    : context.coordinates.bind(values, graph.kind())),
        List.of());
  }

  private void checkCaches(List<Value> roots) {
    errors.attempt(() -> CacheSite.check(roots, graph.kind(), graph.mesh()));
  }

  /**
   * Settings with the texts of {@code --set} applied. The graph's own names hide the scene's.
   *
   * @param complete whether the settings hold every implicit parameter
   */
  private Settings overridden(Settings settings, boolean complete) {
    Set<String> names = new LinkedHashSet<>(declared);
    Map<Parameter, Setting> values = new LinkedHashMap<>(settings.values());
    values.replaceAll(
        (parameter, setting) -> {
          boolean hidden =
              !names.add(parameter.name()) && parameter.storage() == Parameter.Storage.SCENE;
          return hidden
              ? setting
              : errors.attempt(() -> texts.setting(parameter, setting), setting);
        });
    for (String name : texts.names()) {
      if (complete && !names.contains(name)) {
        errors.add(
            null,
            "--set "
                + name
                + ": `"
                + graph.syntax().name().text()
                + "` has no such parameter or option"
                + errors.suggestOrList(name, names));
      }
    }
    return new Settings(values);
  }
}
