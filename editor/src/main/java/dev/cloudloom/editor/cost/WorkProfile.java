package dev.cloudloom.editor.cost;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Attributes the work of a program, as {@link CostModel} prices it, to the places in the text that
 * ask for it. Every call is inlined and every loop counts for each iteration. Both sides of a
 * choice count, and no loop leaves early.
 */
public final class WorkProfile {
  private static final int MOST_VALUES = 300_000;

  private final List<Value> values;
  private final Rates rates;

  /** Work that each pixel pays for, and work that is done once a frame. */
  public record Work(double perPixel, double perFrame) {
    public static final Work NONE = new Work(0, 0);

    public Work plus(Work other) {
      return new Work(perPixel + other.perPixel, perFrame + other.perFrame);
    }
  }

  /**
   * @param own the places that work may be attributed to; work elsewhere goes to the call that led
   *     there
   * @throws InputException if the roots are too large to inline
   */
  public WorkProfile(List<Value> roots, Predicate<Span> own) {
    List<Value> inlined = new AttributingInliner(roots, own).run(roots);
    values = Walk.values(inlined);
    rates = Rates.of(inlined);
  }

  public Work total(Settings settings) {
    return byOrigin(settings).values().stream().reduce(Work.NONE, Work::plus);
  }

  /** The work that each place asks for. */
  public Map<Optional<Span>, Work> byOrigin(Settings settings) {
    Map<Value, Integer> counts = counts(settings);

    Map<Optional<Span>, Work> work = new HashMap<>();
    new CostModel()
        .timesWith(values, loop -> Math.max(0, counts.getOrDefault(loop.count(), loop.limit())))
        .forEach(
            (value, price) -> {
              Rate rate = rates.rate(value);
              if (price > 0 && rate != Rate.CONSTANT) {
                work.merge(
                    Optional.ofNullable(value.origin()),
                    rate.isUniform() ? new Work(0, price) : new Work(price, 0),
                    Work::plus);
              }
            });
    return work;
  }

  /** The iteration counts that follow from the settings by plain arithmetic. */
  private Map<Value, Integer> counts(Settings settings) {
    Set<Value> known = new HashSet<>();
    List<Value> counts = new ArrayList<>();
    for (Value value : values) {
      if (value.expr() instanceof Expr.Loop loop) {
        if (known.contains(loop.count())) {
          counts.add(loop.count());
        }
      } else if (value.isClosed()
          && !(value.expr() instanceof Expr.Input)
          && !(value.type() instanceof Type.Image)
          && known.containsAll(value.operands())) {
        known.add(value);
      }
    }
    int[] iterations = Interpreter.evaluate(counts, new Frame(1, 1, 0, settings), 1);
    Map<Value, Integer> found = new HashMap<>();
    IntStream.range(0, iterations.length).forEach(i -> found.put(counts.get(i), iterations[i]));
    return found;
  }

  /**
   * Inlines every call. A library node is lowered once, so its values all name the first place that
   * called it; here each copy names its own call. A field's values keep their own places.
   */
  private static final class AttributingInliner extends Rewriter {
    private final Predicate<Span> own;
    private final Map<Function, Set<Span>> callers = new HashMap<>();
    private Set<Span> borrowed = Set.of();
    private @Nullable Span caller;
    private int made;

    AttributingInliner(List<Value> roots, Predicate<Span> own) {
      this.own = own;
      for (Value value : Walk.everything(roots)) {
        Span origin = value.origin();
        if (value.expr() instanceof Expr.Call call && origin != null) {
          callers.computeIfAbsent(call.function(), _ -> new HashSet<>()).add(origin);
        }
      }
    }

    @Override
    protected Value rewrite(Value old) {
      if (made++ > MOST_VALUES) {
        throw new InputException("this graph has more than " + MOST_VALUES + " operations");
      }
      Span origin = old.origin();
      Span place =
          origin != null && own.test(origin) && !borrowed.contains(origin) ? origin : caller;
      ir.at(place);
      if (!(old.expr() instanceof Expr.Call(Function function, List<Value> arguments))) {
        return super.rewrite(old);
      }
      Span outerCaller = caller;
      Set<Span> outerBorrowed = borrowed;
      caller = place;
      borrowed = callers.getOrDefault(function, Set.of());
      List<Value> results =
          instantiate(function.results(), pair(function.parameters(), get(arguments)));
      caller = outerCaller;
      borrowed = outerBorrowed;
      return ir.tuple(results);
    }
  }
}
