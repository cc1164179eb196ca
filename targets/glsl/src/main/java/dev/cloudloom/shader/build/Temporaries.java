package dev.cloudloom.shader.build;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.analysis.Step;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.shader.NameHints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which values get a variable, and which are computed in the expression that reads them. A
 * value is computed in place if it is read once, in the same loop, and has no name worth showing.
 */
final class Temporaries {
  /** The most operands and operations in an expression that becomes part of another. */
  private static final int LARGEST = 14;

  /** The loop that a value is read in, and whether it is the whole of an assignment or return. */
  private record Read(@Nullable Value loop, boolean whole) {}

  private record Computation(Value value, @Nullable Value loop) {}

  private record ResultKey(Value tuple, int index) {}

  private final Map<Value, List<Read>> uses = new HashMap<>();
  private final List<Computation> computed = new ArrayList<>();
  private final Map<ResultKey, Value> results = new HashMap<>();

  /** How large the expression is of each value that is computed in place. */
  private final Map<Value, Integer> sizes = new HashMap<>();

  private final Set<Value> readOnce = new HashSet<>();

  Temporaries(List<Step> steps, List<Value> outputs) {
    visit(steps, outputs, null);
    computed.forEach(this::decide);
  }

  /** Whether a statement of its own computes it, and not a reader's, a loop's or a call's. */
  boolean needsStatement(Value value) {
    return !isInline(value) && !isOutput(value) && !isReturningCall(value);
  }

  private boolean isInline(Value value) {
    return sizes.containsKey(value);
  }

  /**
   * Whether a loop that starts from this value can keep the variable that holds it, which is
   * another loop's and is read nowhere else.
   */
  boolean canReuseVariable(Value initial) {
    if (initial.expr() instanceof Expr.Variable(Scope scope, int slot)) {
      List<Read> all = uses.getOrDefault(initial, List.of());
      Value loop = all.size() == 1 ? all.getFirst().loop() : null;
      return slot > 0 && loop != null && ((Expr.Loop) loop.expr()).scope().equals(scope);
    }
    return isOutput(initial) && readOnce.contains(initial);
  }

  /** The value that stands for one result of a loop or call, unless nothing reads it. */
  @Nullable Value result(Value tuple, int index) {
    return results.get(new ResultKey(tuple, index));
  }

  /** Whether it hands back its result with {@code return}, not through {@code out} parameters. */
  static boolean returnsResult(Function function) {
    return function.results().size() == 1
        && !(function.results().getFirst().type() instanceof Type.Array);
  }

  /** Whether it merely stands for a variable that the statement of a loop or call has set. */
  private static boolean isOutput(Value value) {
    return value.expr() instanceof Expr.Result(Value tuple, _) && !isReturningCall(tuple);
  }

  private static boolean isReturningCall(Value value) {
    return value.expr() instanceof Expr.Call call && returnsResult(call.function());
  }

  /** The loop and function variables that the expressions of these values read. */
  Set<Value> reads(List<Value> values) {
    Set<Value> variables = new HashSet<>();
    for (Value value : values) {
      if (value.expr() instanceof Expr.Variable) {
        variables.add(value);
      } else if (value.expr() instanceof Expr.Result(Value tuple, int slot)
          && tuple.expr() instanceof Expr.Loop loop
          && slot < loop.initial().size()
          && canReuseVariable(loop.initial().get(slot))) {
        variables.addAll(reads(List.of(loop.initial().get(slot))));
      } else if (isInline(value)) {
        variables.addAll(reads(operands(value)));
      }
    }
    return variables;
  }

  /** The loop and function variables that a statement reads. */
  Set<Value> reads(Step step) {
    List<Value> values = new ArrayList<>();
    List<Step> inner = new ArrayList<>();
    switch (step) {
      case Step.Compute(Value value) ->
          values.addAll(isInline(value) ? List.of() : operands(value));
      case Step.Branch branch -> {
        branch.selects().forEach(select -> values.addAll(select.operands()));
        inner.addAll(branch.whenTrue());
        inner.addAll(branch.whenFalse());
      }
      case Step.Repeat(Value loop, List<Step> body) -> {
        values.addAll(loop.operands());
        inner.addAll(body);
      }
    }
    Set<Value> variables = reads(values);
    inner.forEach(each -> variables.addAll(reads(each)));
    return variables;
  }

  /** What a value's own expression reads. A returning call is written as its result. */
  private static List<Value> operands(Value value) {
    if (value.expr() instanceof Expr.Result(Value tuple, _)) {
      return isReturningCall(tuple) ? tuple.operands() : List.of();
    }
    return isReturningCall(value) ? List.of() : value.operands();
  }

  private void visit(List<Step> steps, List<Value> outputs, @Nullable Value loop) {
    for (Step step : steps) {
      switch (step) {
        case Step.Compute(Value value) -> {
          computed.add(new Computation(value, loop));
          if (value.expr() instanceof Expr.Result(Value tuple, int index)) {
            results.put(new ResultKey(tuple, index), value);
          }
          if (!isFree(value)) {
            operands(value).forEach(operand -> read(operand, loop, false));
          }
        }
        case Step.Branch branch -> {
          read(branch.condition(), loop, false);
          visit(branch.whenTrue(), arm(branch, 1), loop);
          visit(branch.whenFalse(), arm(branch, 2), loop);
        }
        case Step.Repeat(Value inner, List<Step> body) -> {
          Expr.Loop repeat = (Expr.Loop) inner.expr();
          read(repeat.count(), inner, false);
          repeat.initial().forEach(initial -> read(initial, loop, true));
          visit(body, repeat.body(), inner);
        }
      }
    }
    outputs.forEach(output -> read(output, loop, true));
  }

  /** What a branch's selects take from one arm: operand 1 when true, 2 when false. */
  static List<Value> arm(Step.Branch branch, int operand) {
    return branch.selects().stream().map(select -> select.operand(operand)).toList();
  }

  private void read(Value value, @Nullable Value loop, boolean whole) {
    uses.computeIfAbsent(value, _ -> new ArrayList<>()).add(new Read(loop, whole));
    if (isFree(value)) {
      read(value.operand(0), loop, false);
    }
  }

  /** Whether it costs nothing and says nothing, so that it is best repeated at each use. */
  private static boolean isFree(Value value) {
    return Idioms.isSplat(value)
        || (value.expr() instanceof Expr.Swizzle && !NameHints.isNamed(value));
  }

  private void decide(Computation computation) {
    Value value = computation.value();
    int size = 1;
    for (Value operand : operands(value)) {
      size += sizes.getOrDefault(operand, 1);
    }
    List<Read> all = uses.getOrDefault(value, List.of());
    boolean once = all.size() == 1 && Objects.equals(all.getFirst().loop(), computation.loop());
    if (once) {
      readOnce.add(value);
    }
    boolean fits =
        once && (all.getFirst().whole() || (!NameHints.isNamed(value) && size <= LARGEST));
    // A derivative written in place could land in a branch, where it is undefined.
    boolean statement =
        value.type() instanceof Type.Array
            || value.type() instanceof Type.Tuple
            || Quads.isDerivative(value);
    if (isFree(value) || (fits && !statement && !isOutput(value))) {
      sizes.put(value, size);
    }
  }
}
