package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.CapturedValues;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.live.CacheSite;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.editor.preview.PreviewSubject.Channel;
import dev.cloudloom.render.BakeCache;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a graph of any kind as a canvas program that draws chosen pixels of it. Uniforms choose
 * the channel and the {@link SampleGrid}.
 *
 * <p>Drawing a graph at a smaller size would change what it reads as {@code pixel} and {@code
 * world}. With this program, a coarse picture is a subset of the full picture's own pixels.
 * Immutable.
 */
final class SamplingProgram {
  private static final Parameter GRID = Parameter.of("grid", Type.VEC3);
  private static final Parameter SIZE = Parameter.of("size", Type.VEC2);
  private static final Parameter CHANNEL = Parameter.of("channel", Type.INT);
  private static final Parameter RANGE = Parameter.of("levels", Type.VEC2);

  /** For a faulty node that reads a built-in of another kind of graph. */
  private static final Settings ANY_SCENE =
      Scene.defaults(Kind.CANVAS).with(Scene.defaults(Kind.SURFACE));

  private final PreviewSubject subject;
  private final Builder ir = new Builder();

  /** What stands here for each of the subject's parameters. */
  private final Map<Parameter, Parameter> standIns = new LinkedHashMap<>();

  /** Each channel's floats, for the interpreter and for a shader. */
  private final List<Value> projected;

  private final List<Value> placed;
  private final Program program;
  private final boolean cached;
  private volatile @Nullable Settings baked;

  SamplingProgram(PreviewSubject subject) {
    this.subject = subject;
    cached = CacheSite.isAnyIn(subject.program().roots());
    var values = new ProjectBuiltins(subject.program());
    projected = subject.channels().stream().map(channel -> project(channel, values)).toList();
    List<Value> seen =
        subject.channels().stream().map(channel -> project(asBlended(channel), values)).toList();
    List<Value> both =
        new PixelRemapper().run(Stream.concat(projected.stream(), seen.stream()).toList());
    placed = both.subList(0, seen.size());
    List<Value> shown =
        IntStream.range(0, placed.size())
            .mapToObj(i -> shown(i, both.get(seen.size() + i)))
            .toList();
    Settings blank =
        frame(subject.settings(), 0, 0, SampleGrid.pixel(0, 0), DisplayRange.UNIT).settings();
    List<Parameter> parameters = new ArrayList<>(List.of(GRID, SIZE, CHANNEL, RANGE));
    parameters.addAll(standIns.values());
    program =
        new Program(
                subject.program().name(),
                "",
                Kind.CANVAS,
                parameters,
                blank,
                List.of(),
                RenderState.DEFAULT,
                Preview.DEFAULT,
                choose(shown, 0, shown.size()),
                ir.bool(false),
                List.of())
            .withEarlierPasses(subject.program().earlierPasses());
  }

  private Channel asBlended(Channel channel) {
    return channel instanceof PreviewSubject.Finished(Value color, Value discard)
        ? new PreviewSubject.Finished(subject.blended(ir, color), discard)
        : channel;
  }

  private static Value project(Channel channel, ProjectBuiltins projection) {
    return switch (channel) {
      case PreviewSubject.Finished(Value color, Value discard) ->
          projection.finish(List.of(color, discard));
      case PreviewSubject.Inner(CapturedValues.Captured tap) ->
          tap.color()
              ? projection.color(tap.value())
              : projection.run(List.of(tap.value())).getFirst();
    };
  }

  Program program() {
    return program;
  }

  /** Whether a channel is the graph's own picture, and a game would draw that with a cache. */
  boolean hasCache(int channel) {
    return cached && subject.channels().get(channel) instanceof PreviewSubject.Finished;
  }

  boolean isColor(int channel) {
    return !(subject.channels().get(channel) instanceof PreviewSubject.Inner inner)
        || inner.tap().color();
  }

  int components(int channel) {
    return placed.get(channel).type().length();
  }

  boolean reads(int channel, Expr leaf) {
    return Walk.everything(roots(channel)).stream().anyMatch(value -> value.expr().equals(leaf));
  }

  /** Whether all of a channel's pixels agree. */
  boolean isUniform(int channel) {
    return Rates.of(roots(channel)).rate(projected.get(channel)).isUniform();
  }

  List<Value> roots(int channel) {
    return List.of(projected.get(channel));
  }

  /** What {@link #roots} read. */
  static Settings complete(Settings settings) {
    return ANY_SCENE.with(FieldSlice.NEAREST.settings(1, 1)).with(settings);
  }

  /** What to give a renderer of {@link #program}. */
  Frame frame(Settings settings, double time, int channel, SampleGrid grid, DisplayRange range) {
    Settings all =
        complete(settings).with(range.slice().settings(subject.width(), subject.height()));
    Map<Parameter, Setting> values = new LinkedHashMap<>(Scene.defaults(Kind.CANVAS).values());
    standIns.forEach((parameter, standIn) -> values.put(standIn, all.get(parameter)));
    double half = grid.step() / 2;
    values.put(GRID, Literal.of(Type.VEC3, grid.left() + half, grid.top() + half, grid.step()));
    values.put(SIZE, Literal.of(Type.VEC2, subject.width(), subject.height()));
    values.put(CHANNEL, Literal.of(Type.INT, channel));
    values.put(RANGE, Literal.of(Type.VEC2, range.low(), 1 / (range.high() - range.low())));
    return new Frame(grid.columns(), grid.rows(), time, new Settings(values));
  }

  /** The images of its bakes. The first call may take seconds. */
  Settings baked() {
    Settings known = baked;
    if (known == null) {
      baked = known = BakeCache.baker().images(program);
    }
    return known;
  }

  /** A channel's exact numbers, pixel after pixel, from the interpreter. */
  double[] numbers(
      Settings settings, double time, int channel, SampleGrid grid, DisplayRange range) {
    Value value = placed.get(channel);
    List<Value> roots = new ProjectBuiltins(program).run(List.of(value));
    Frame frame = frame(settings, time, channel, grid, range).withFallback(baked());
    int[] bits = Interpreter.evaluate(roots, frame, 1);
    return Arrays.stream(bits).mapToDouble(value.type().scalar()::number).toArray();
  }

  /** One pixel's numbers as a person reads them. */
  String words(int channel, double[] numbers) {
    Scalar scalar = placed.get(channel).type().scalar();
    return Arrays.stream(numbers)
        .mapToObj(
            number ->
                switch (scalar) {
                  case BOOL -> Boolean.toString(number != 0);
                  case INT, UINT -> Long.toString(Math.round(number));
                  case FLOAT -> DisplayRange.digits(number);
                })
        .collect(Collectors.joining(", "));
  }

  /** A number is grey, or below 0 blue, and a vector's first components are red, green and blue. */
  private Value shown(int channel, Value value) {
    if (isColor(channel)) {
      return value;
    }
    Value floats =
        switch (value.type().scalar()) {
          case FLOAT -> value;
          case INT, UINT -> ir.apply(Op.TO_FLOAT, value);
          case BOOL -> {
            Type type = Scalar.FLOAT.times(value.type().length());
            yield ir.apply(Op.SELECT, value, ir.constant(type, 1), ir.constant(type, 0));
          }
        };
    Value range = ir.uniform(RANGE);
    Value unit =
        ir.apply(Op.MUL, ir.apply(Op.SUB, floats, ir.element(range, 0)), ir.element(range, 1));
    Value rgb =
        switch (unit.type().length()) {
          case 1 -> {
            // A trace below 0, as rounding leaves, does not count.
            Value negative =
                ir.apply(Op.LESS, ir.apply(Op.MUL, floats, ir.element(range, 1)), ir.number(-1e-4));
            Value blue = ir.vector(ir.number(0.1), ir.number(0.28), ir.number(0.6));
            Value grey = ir.spread(unit, 3);
            yield ir.apply(
                Op.SELECT,
                negative,
                ir.apply(
                    Op.ADD,
                    blue,
                    ir.apply(
                        Op.MUL,
                        ir.spread(ir.apply(Op.CLAMP, unit, ir.number(0), ir.number(1)), 3),
                        ir.number(0.3))),
                grey);
          }
          case 2 -> ir.vector(unit, ir.number(0));
          default -> ir.swizzle(unit, 0, 1, 2);
        };
    return ir.vector(rgb, ir.number(1));
  }

  /** Selects a channel by binary search, so that a shader's branches do not nest deeply. */
  private Value choose(List<Value> shown, int from, int to) {
    int middle = (from + to) / 2;
    return middle == from
        ? shown.get(from)
        : ir.apply(
            Op.SELECT,
            ir.apply(Op.LESS, ir.uniform(CHANNEL), ir.integer(middle)),
            choose(shown, from, middle),
            choose(shown, middle, to));
  }

  /** Replaces the subject's pixel coordinates with those that the sample grid chooses. */
  private final class PixelRemapper extends Rewriter {
    PixelRemapper() {
      super(SamplingProgram.this.ir);
    }

    @Override
    protected Value rewrite(Value old) {
      return switch (old.expr()) {
        case Expr.Input(Builtin builtin) when builtin == Builtin.COLUMN -> centre(0);
        case Expr.Input(Builtin builtin) when builtin == Builtin.ROW -> centre(1);
        case Expr.Input(Builtin builtin) when builtin == Builtin.RESOLUTION -> ir.uniform(SIZE);
        // A pass's image has no setting, and keeps the parameter by which the pass names it.
        case Expr.Uniform(Parameter parameter) when parameter.role() != Parameter.Role.COMPUTED ->
            ir.uniform(standIns.computeIfAbsent(parameter, this::standIn));
        default -> super.rewrite(old);
      };
    }

    private Value centre(int axis) {
      Value grid = ir.uniform(GRID);
      Value square = ir.apply(Op.FLOOR, ir.element(ir.input(Builtin.SCREEN_PIXEL), axis));
      Value at =
          ir.apply(Op.ADD, ir.apply(Op.MUL, square, ir.element(grid, 2)), ir.element(grid, axis));
      Value last = ir.apply(Op.SUB, ir.element(ir.uniform(SIZE), axis), ir.number(1));
      return ir.apply(Op.ADD, ir.apply(Op.MIN, ir.apply(Op.FLOOR, at), last), ir.number(0.5));
    }

    /**
     * A stand-in has no range: the IR already clamps to it, and a kernel's setter would refuse a
     * value outside it.
     */
    private Parameter standIn(Parameter parameter) {
      return new Parameter(
          "value_" + standIns.size(),
          parameter.type(),
          parameter.role(),
          Parameter.Storage.MATERIAL,
          null,
          parameter.sampling(),
          "",
          "");
    }
  }
}
