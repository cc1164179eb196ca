package dev.cloudloom.compiler.clock;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.calls.Inliner;
import dev.cloudloom.compiler.pass.simplify.ConstantFolding;
import dev.cloudloom.compiler.program.KeyedValues;
import dev.cloudloom.compiler.program.Timeline;
import dev.cloudloom.compiler.program.Track;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.DoubleFunction;

/**
 * Puts a graph's keys into its IR, so that every target plays them with no code of its own. A keyed
 * speed moves things by its integral, or each change would also move what has been covered already.
 *
 * <pre>
 * before:  noise(uv + speed * time) * cover
 * after:   noise(uv + mean(time) * time) * mix(cover, keys(time), cover_keyed)
 * </pre>
 *
 * <p>{@code mean} is the speed's mean since time 0, from {@link KeyedDistance}. The result is still
 * a rate times the time, so {@link AddClock} later makes a {@link Motion} of it, which the host
 * keeps.
 */
public final class PlayKeys extends Rewriter {
  private final KeyedValues keyed;
  private final Value playhead;
  private final Map<Parameter, Motion> motions;

  private PlayKeys(KeyedValues keyed, Value playhead, Map<Parameter, Motion> motions) {
    super(keyed.ir());
    this.keyed = keyed;
    this.playhead = playhead;
    this.motions = motions;
  }

  /** The roots as the front end made them, with the keys played. */
  public static List<Value> apply(List<Value> roots, Timeline timeline) {
    return apply(new MovingRoots(roots), timeline);
  }

  /** The same for roots that may have been analysed already. */
  public static List<Value> apply(MovingRoots given, Timeline timeline) {
    List<Value> roots = given.roots();
    if (timeline.tracks().isEmpty()) {
      return roots;
    }
    IntegrateMotions.Result moving =
        keyedMotions(given, timeline).orElse(new IntegrateMotions.Result(roots, Map.of()));
    Builder ir = new Builder();
    KeyedValues keyed = new KeyedValues(timeline, ir, ir::uniform);
    return new PlayKeys(keyed, keyed.looped(ir.input(Builtin.TIME)), moving.motions())
        .run(moving.roots());
  }

  /** The roots with a uniform for each motion, if keys change the rate of any as time passes. */
  private static Optional<IntegrateMotions.Result> keyedMotions(
      MovingRoots given, Timeline timeline) {
    if (!AddClock.readsTime(given.roots()) || timeTracks(given.roots(), timeline).isEmpty()) {
      return Optional.empty();
    }
    IntegrateMotions.Result moving = given.integrated();
    List<Value> rates = moving.motions().values().stream().map(Motion::rate).toList();
    return timeTracks(rates, timeline).isEmpty() ? Optional.empty() : Optional.of(moving);
  }

  private static List<Track> timeTracks(List<Value> values, Timeline timeline) {
    return Walk.uniforms(values).stream()
        .flatMap(each -> timeline.timeTrack(each).stream())
        .toList();
  }

  @Override
  protected Value rewrite(Value old) {
    return switch (old.expr()) {
      case Expr.Uniform(Parameter uniform) when motions.containsKey(uniform) ->
          moved(requireNonNull(motions.get(uniform)));
      case Expr.Uniform(Parameter number) when !(number.type() instanceof Type.Image) ->
          keyed.of(number, playhead);
      case Expr.Apply(Op op, List<Value> operands)
          when operands.getFirst().expr() instanceof Expr.Uniform(Parameter image)
              && image.type() instanceof Type.Image ->
          keyed
              .timeline()
              .track(image)
              .map(track -> read(track, op, get(operands)))
              .orElseGet(() -> super.rewrite(old));
      // At a constant playhead most of a rate is constant.
      case Expr.Apply(Op op, List<Value> operands) when playhead.literal() != null ->
          ConstantFolding.apply(ir, op, get(operands));
      default -> super.rewrite(old);
    };
  }

  private Value moved(Motion motion) {
    List<Value> rate = Inliner.inline(List.of(motion.rate()), _ -> true);
    Value clock = instantiate(List.of(motion.clock()), Map.of()).getFirst();
    List<Track> tracks = timeTracks(rate, keyed.timeline());
    if (tracks.isEmpty()) {
      return ir.apply(Op.MUL, instantiate(rate, Map.of()).getFirst(), clock);
    }
    Map<Double, Value> samples = new HashMap<>();
    DoubleFunction<Value> rateAt =
        place ->
            samples.computeIfAbsent(
                place, _ -> new PlayKeys(keyed, ir.number(place), Map.of()).run(rate).getFirst());
    Value distance = new KeyedDistance(keyed, rateAt, cuts(tracks)).at(clock);
    Value divisor =
        ir.apply(Op.SELECT, ir.apply(Op.EQUAL, clock, ir.number(0)), ir.number(1), clock);
    return ir.apply(Op.MUL, ir.apply(Op.DIV, distance, divisor), clock);
  }

  private NavigableSet<Double> cuts(List<Track> tracks) {
    NavigableSet<Double> cuts = new TreeSet<>(List.of(0.0));
    tracks.forEach(track -> track.keys().forEach(key -> cuts.add(key.position())));
    return cuts;
  }

  /** One read of a keyed image. */
  private Value read(Track track, Op op, List<Value> operands) {
    Value place = keyed.played(track, playhead);
    Value own = ir.apply(op, operands);
    Parameter.Role role = track.parameter().role();
    if (role == Parameter.Role.GRADIENT || role == Parameter.Role.CURVE) {
      double rows = track.keys().size();
      Value row = ir.apply(Op.FMA, place, ir.number(1 / rows), ir.number(0.5 / rows));
      Value at = ir.vector(ir.element(operands.get(1), 0), row);
      return keyed.weighted(
          track, own, ir.apply(op, ir.uniform(track.images().getFirst()), at), true);
    }
    Value shown = own;
    for (int i = 0; i < track.images().size(); i++) {
      List<Value> other = new ArrayList<>(operands);
      other.set(0, ir.uniform(track.images().get(i)));
      Value read = ir.apply(op, other);
      shown =
          i == 0
              ? read
              : ir.apply(Op.SELECT, ir.apply(Op.LESS, place, ir.number(i - 0.5)), shown, read);
    }
    return keyed.weighted(track, own, shown, false);
  }
}
