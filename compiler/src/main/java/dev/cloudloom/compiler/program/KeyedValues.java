package dev.cloudloom.compiler.program;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.simplify.ConstantFolding;
import dev.cloudloom.grammar.syntax.Easing;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The arithmetic that plays keys, as IR. It has no branches: each stretch between two keys takes
 * over from those before it. Constants fold, so it also computes values for the editor.
 *
 * @param settings gives what a parameter is set to
 */
public record KeyedValues(Timeline timeline, Builder ir, Function<Parameter, Value> settings) {
  /** Where on the keys along time the playhead is. */
  public Value looped(Value time) {
    Timeline.Loop loop = timeline.loop();
    if (loop == null) {
      return time;
    }
    Value start = ir.number(loop.start());
    return apply(
        Op.SELECT, apply(Op.LESS, time, start), time, wrapped(time, loop.start(), loop.length()));
  }

  /** What the graph reads for a parameter that holds numbers. */
  public Value of(Parameter parameter, Value playhead) {
    return through(parameter, playhead, UnaryOperator.identity());
  }

  /** What a track's keys give, whatever its weight. */
  public Value played(Track track, Value playhead) {
    return played(track, playhead, UnaryOperator.identity());
  }

  /** Fades from a value as it is set to what keys make of it. */
  public Value weighted(Track track, Value set, Value keyed, boolean blends) {
    Value weight = apply(Op.CLAMP, settings.apply(track.weight()), ir.number(0), ir.number(1));
    return blends
        ? between(set, keyed, weight)
        : apply(Op.SELECT, apply(Op.LESS, weight, ir.number(0.5)), set, keyed);
  }

  /**
   * A function of a parameter. At a constant playhead the function is taken of the keys' value, so
   * that it folds, and the weight is applied to the result. That is the same at a weight of 0 or 1.
   */
  private Value through(Parameter parameter, Value playhead, UnaryOperator<Value> function) {
    Value set = settings.apply(parameter);
    Track track = timeline.track(parameter).orElse(null);
    if (track == null) {
      return function.apply(set);
    } else if (playhead.literal() != null && set.literal() == null) {
      return weighted(track, function.apply(set), played(track, playhead, function), true);
    }
    return function.apply(
        weighted(track, set, nearest(parameter, played(track, playhead), set), true));
  }

  private Value played(Track track, Value playhead, UnaryOperator<Value> function) {
    Parameter along = track.along();
    return along == null
        ? function.apply(curve(track.keys(), playhead))
        : through(
            along,
            playhead,
            position -> function.apply(curve(track.keys(), inRange(along, position))));
  }

  private Value curve(List<Track.Key> keys, Value position) {
    Value value = ir.constant(keys.getFirst().value());
    for (int i = 1; i < keys.size(); i++) {
      Track.Key from = keys.get(i - 1);
      Track.Key to = keys.get(i);
      if (to.value().equals(from.value())) {
        continue;
      }
      Value next = ir.constant(to.value());
      Value early = apply(Op.LESS, position, ir.number(to.position()));
      if (early.isAll(0)) {
        value = next;
        continue;
      }
      Value before =
          from.easing().holds() ? value : between(value, next, eased(from, to, position));
      if (early.isAll(1)) {
        // The position is constant, and later keys have no say there.
        return before;
      }
      // The choice gives a key's value exactly, where the curve would be a rounding off.
      value = apply(Op.SELECT, early, before, next);
    }
    return value;
  }

  private Value eased(Track.Key from, Track.Key to, Value position) {
    Value past = apply(Op.SUB, position, ir.number(from.position()));
    Value share = apply(Op.DIV, past, ir.number(to.position() - from.position()));
    Value u = apply(Op.CLAMP, share, ir.number(0), ir.number(1));
    Easing easing = from.easing();
    if (easing.equals(Easing.LINEAR)) {
      return u;
    }
    Value inner = apply(Op.FMA, u, ir.number(easing.cubic()), ir.number(easing.quadratic()));
    return apply(Op.MUL, u, apply(Op.FMA, u, inner, ir.number(easing.leave())));
  }

  /** Floats are mixed, ints are mixed and rounded, and the rest switch half way. */
  private Value between(Value from, Value to, Value share) {
    if (from.type() instanceof Type.Array type) {
      return ir.construct(
          type,
          IntStream.range(0, type.length())
              .mapToObj(i -> between(ir.element(from, i), ir.element(to, i), share))
              .toList());
    }
    return switch (from.type().scalar()) {
      case FLOAT -> apply(Op.MIX, from, to, share);
      case INT ->
          apply(
              Op.TO_INT,
              apply(Op.ROUND, between(apply(Op.TO_FLOAT, from), apply(Op.TO_FLOAT, to), share)));
      case BOOL, UINT -> apply(Op.SELECT, apply(Op.LESS, share, ir.number(0.5)), from, to);
    };
  }

  /** A parameter's value as a position of keys. */
  private Value inRange(Parameter parameter, Value value) {
    Value position = value.type().equals(Type.FLOAT) ? value : apply(Op.TO_FLOAT, value);
    Parameter.Range range = parameter.range();
    return range != null && range.cyclic()
        ? wrapped(position, range.low(), range.length())
        : position;
  }

  /** For a cyclic parameter, the same value in the turn that is nearest to another. */
  private Value nearest(Parameter parameter, Value value, Value other) {
    Parameter.Range range = parameter.range();
    if (range == null || !range.cyclic()) {
      return value;
    }
    Value length = ir.number(range.length());
    Value turns = apply(Op.ROUND, apply(Op.DIV, apply(Op.SUB, other, value), length));
    return apply(Op.FMA, turns, length, value);
  }

  private Value wrapped(Value value, double start, double length) {
    Value past = apply(Op.SUB, value, ir.number(start));
    return apply(Op.ADD, apply(Op.MOD, past, ir.number(length)), ir.number(start));
  }

  /** As {@link Builder#apply}, with constants folded. */
  public Value apply(Op op, Value... operands) {
    return ConstantFolding.apply(ir, op, List.of(operands));
  }
}
