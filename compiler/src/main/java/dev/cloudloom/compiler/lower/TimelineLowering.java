package dev.cloudloom.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.clock.MovingRoots;
import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.program.Timeline;
import dev.cloudloom.compiler.program.Track;
import dev.cloudloom.compiler.typed.Symbol;
import dev.cloudloom.compiler.typed.TypedGraph;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Easing;
import dev.cloudloom.grammar.syntax.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Evaluates a graph's keys into a track for each parameter that they move. */
final class TimelineLowering {
  private final TypedGraph graph;
  private final ParameterLowering controls;
  private final ImageParameters images;
  private final ErrorCollector errors;
  private final Map<Parameter, Track> tracks = new LinkedHashMap<>();

  /** The parameters that each keyed family of presets moves. */
  private final Map<String, Set<Parameter>> byFamily = new HashMap<>();

  TimelineLowering(
      TypedGraph graph, ParameterLowering controls, ImageParameters images, ErrorCollector errors) {
    this.graph = graph;
    this.controls = controls;
    this.images = images;
    this.errors = errors;
  }

  /**
   * The timeline.
   *
   * @param listed what each preset lists, by its name
   * @param picture tells which parameters can blend
   */
  Timeline lower(Map<String, Settings> listed, MovingRoots picture) {
    List<TypedGraph.TypedKeys> blocks =
        graph.keys().stream().filter(block -> !block.syntax().keys().isEmpty()).toList();
    for (TypedGraph.TypedKeys block : blocks) {
      Symbol target = block.target();
      if (target != null) {
        errors.attempt(() -> addValues(block, parameter(target)));
      }
    }
    // Second, since a parameter's own keys win over those of presets.
    Set<Parameter> ownKeys = Set.copyOf(tracks.keySet());
    blocks.stream()
        .filter(block -> block.target() == null)
        .forEach(
            block -> errors.attempt(() -> addPresets(block, listed, ownKeys, picture::canBlend)));
    return new Timeline(List.copyOf(tracks.values()), graph.loop());
  }

  /**
   * What each preset lists, with the weights that make it show: those of the parameters that it
   * lists, and of all that its family's keys move.
   */
  Map<String, Settings> withWeights(Map<String, Settings> listed, Timeline timeline) {
    Map<String, Settings> all = new HashMap<>();
    for (TypedGraph.TypedPreset preset : graph.presets()) {
      Settings values = requireNonNull(listed.get(preset.name()));
      Set<Parameter> keyed = byFamily.getOrDefault(preset.family(), Set.of());
      all.put(
          preset.name(),
          values.with(
              timeline.stopping(it -> values.values().containsKey(it) || keyed.contains(it))));
    }
    return all;
  }

  private void addValues(TypedGraph.TypedKeys block, Parameter parameter) {
    List<KeyList.Entry> keys = new ArrayList<>();
    for (int i = 0; i < block.values().size(); i++) {
      Member.Keys.Key key = block.syntax().keys().get(i);
      Setting value =
          controls.setting(
              block.values().get(i), parameter.range(), "a key of `" + parameter.name() + "`");
      keys.add(
          new KeyList.Entry(
              key.position(),
              value,
              KeyList.isContinuous(parameter) ? key.easing() : Easing.CONSTANT));
    }
    add(block, parameter, new KeyList(keys).roundCycleOf(along(block)));
  }

  /** A parameter gets a track if the presets give it any value but its default. */
  private void addPresets(
      TypedGraph.TypedKeys block,
      Map<String, Settings> listed,
      Set<Parameter> ownKeys,
      Predicate<Parameter> canBlend) {
    Settings defaults = controls.defaults();
    List<Settings> looks =
        block.presets().stream()
            .map(preset -> defaults.with(requireNonNull(listed.get(preset.name()))))
            .toList();
    Parameter along = along(block);
    for (Parameter parameter : defaults.values().keySet()) {
      if (parameter.equals(along)
          || ownKeys.contains(parameter)
          || looks.stream().allMatch(look -> look.get(parameter).equals(defaults.get(parameter)))) {
        continue;
      }
      List<KeyList.Entry> keys = new ArrayList<>();
      for (int i = 0; i < looks.size(); i++) {
        Member.Keys.Key key = block.syntax().keys().get(i);
        keys.add(new KeyList.Entry(key.position(), looks.get(i).get(parameter), key.easing()));
      }
      KeyList all = new KeyList(keys).roundCycleOf(along);
      boolean blends =
          KeyList.isContinuous(parameter)
              && (parameter.type() instanceof Type.Image || canBlend.test(parameter));
      add(block, parameter, blends ? all : all.switchingHalfWay());
      byFamily
          .computeIfAbsent(block.presets().getFirst().family(), _ -> new HashSet<>())
          .add(parameter);
    }
  }

  private void add(TypedGraph.TypedKeys block, Parameter parameter, KeyList keys) {
    Span span = Objects.requireNonNullElse(block.syntax().target(), block.syntax().along()).span();
    String name = "`" + parameter.name() + "`";
    Parameter weight = Track.weightOf(parameter);
    Parameter along = along(block);
    if (tracks.containsKey(parameter)) {
      throw new CompileException(span, name + " has keys already; a parameter follows one block");
    } else if (follows(along, parameter)) {
      throw new CompileException(
          block.syntax().along().span(),
          name + " would follow itself; key it along `time` or another parameter");
    } else if (!images.reserve(weight.name())) {
      throw new CompileException(
          span,
          "the keys of "
              + name
              + " need the name `"
              + weight.name()
              + "` for their weight; rename what has it");
    }
    tracks.put(parameter, keys.track(parameter, weight, along, images));
  }

  private boolean follows(@Nullable Parameter along, Parameter parameter) {
    Track track = tracks.get(along);
    return parameter.equals(along) || (track != null && follows(track.along(), parameter));
  }

  /** What a block's keys lie along; null for time. They must be where that can get. */
  private @Nullable Parameter along(TypedGraph.TypedKeys block) {
    Symbol symbol = block.along();
    if (symbol == null) {
      return null;
    }
    Parameter along = parameter(symbol);
    Parameter.Range range = along.range();
    if (range != null && (range.binding() || range.cyclic())) {
      for (Member.Keys.Key key : block.syntax().keys()) {
        DeclaredRanges.require(
            Literal.of(Type.FLOAT, key.position()),
            new Parameter.Range(range.low(), range.high(), true),
            "a key along `" + along.name() + "`",
            key.positionSpan());
      }
    }
    return along;
  }

  private Parameter parameter(Symbol symbol) {
    return Optional.ofNullable(controls.parameter(symbol)).orElseThrow(CompileException::silent);
  }
}
