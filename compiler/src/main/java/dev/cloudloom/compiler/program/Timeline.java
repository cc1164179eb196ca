package dev.cloudloom.compiler.program;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A graph's keys. They are in its IR already, so a host needs none of this.
 *
 * @param tracks one for each keyed parameter, even if its keys were written as presets
 */
public record Timeline(List<Track> tracks, @Nullable Loop loop) {
  public static final Timeline NONE = new Timeline(List.of(), null);

  /** At how many times the keys are looked at, to learn their speed. */
  private static final int SPEED_SAMPLES = 48;

  /** At {@code end} seconds, the keys along time go back to {@code start}. */
  public record Loop(double start, double end) {
    public double length() {
      return end - start;
    }

    /** How many frames fill it. */
    public int frames(double fps) {
      return (int) Math.max(1, Math.rint(length() * fps));
    }
  }

  /** What a bake covers unless told otherwise: the loop, or else up to the last key along time. */
  public Optional<Loop> playRange() {
    return Optional.ofNullable(loop)
        .or(
            () ->
                tracks.stream()
                    .filter(track -> track.along() == null)
                    .map(track -> track.keys().getLast().position())
                    .filter(last -> last > 0)
                    .max(Double::compare)
                    .map(last -> new Loop(0, last)));
  }

  public Optional<Track> track(Parameter parameter) {
    for (Track track : tracks) {
      if (track.parameter().name().equals(parameter.name())
          && track.parameter().equals(parameter)) {
        return Optional.of(track);
      }
    }
    return Optional.empty();
  }

  /** The track along time that moves a parameter, directly or through others. */
  public Optional<Track> timeTrack(Parameter parameter) {
    return track(parameter)
        .flatMap(track -> track.along() == null ? Optional.of(track) : timeTrack(track.along()));
  }

  /** What each keyed number is at a time, if the parameters have these settings. */
  public Settings valuesAt(Settings settings, double time) {
    Builder ir = new Builder();
    KeyedValues keyed =
        new KeyedValues(this, ir, parameter -> ir.constant(settings.literal(parameter)));
    Map<Parameter, Setting> values = new LinkedHashMap<>();
    for (Track track : tracks) {
      Parameter parameter = track.parameter();
      if (track.images().isEmpty()) {
        Value value = keyed.of(parameter, keyed.looped(ir.number(time)));
        Literal literal = Objects.requireNonNullElse(value.literal(), settings.literal(parameter));
        Parameter.Range range = parameter.range();
        values.put(
            parameter,
            range != null && range.cyclic()
                ? Literal.of(Type.FLOAT, range.wrap(literal.number(0)))
                : literal);
      }
    }
    return new Settings(values);
  }

  /** How far each keyed number moves in a second, on average over the {@link #playRange}. */
  public Map<Parameter, Double> meanSpeeds(Settings settings) {
    Map<Parameter, Double> speeds = new HashMap<>();
    Loop range = playRange().orElse(null);
    if (range == null) {
      return speeds;
    }
    Settings before = valuesAt(settings, range.start());
    for (int i = 1; i < SPEED_SAMPLES; i++) {
      Settings after = valuesAt(settings, range.start() + range.length() * i / SPEED_SAMPLES);
      for (Parameter keyed : after.values().keySet()) {
        double moved = step(keyed, before.literal(keyed), after.literal(keyed));
        speeds.merge(keyed, moved / range.length(), Double::sum);
      }
      before = after;
    }
    return speeds;
  }

  /** How far the component that moves most is from one value to the other. */
  private static double step(Parameter parameter, Literal from, Literal to) {
    Parameter.Range range = parameter.range();
    return IntStream.range(0, from.type().components())
        .mapToDouble(
            i ->
                range == null
                    ? to.number(i) - from.number(i)
                    : range.shortestStep(from.number(i), to.number(i)))
        .map(Math::abs)
        .max()
        .orElse(0);
  }

  /** Each track's weight, at 1. */
  public Settings weights() {
    Map<Parameter, Setting> weights = new LinkedHashMap<>();
    tracks.forEach(track -> weights.put(track.weight(), Literal.of(Type.FLOAT, 1)));
    return new Settings(weights);
  }

  /** The weights, at 0, that stop the keys of some parameters. */
  public Settings stopping(Predicate<Parameter> overridden) {
    Map<Parameter, Setting> weights = new LinkedHashMap<>();
    tracks.stream()
        .filter(track -> overridden.test(track.parameter()))
        .forEach(track -> weights.put(track.weight(), Literal.of(Type.FLOAT, 0)));
    return new Settings(weights);
  }
}
