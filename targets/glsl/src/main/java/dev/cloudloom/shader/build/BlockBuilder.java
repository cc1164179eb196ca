package dev.cloudloom.shader.build;

import static dev.cloudloom.shader.build.ShaderExpressionBuilder.apply;

import dev.cloudloom.compiler.analysis.Schedule;
import dev.cloudloom.compiler.analysis.Step;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.shader.NameHints;
import dev.cloudloom.shader.StagedProgram;
import dev.cloudloom.shader.StagedProgram.CountTest;
import dev.cloudloom.shader.build.ParallelCopy.Destination;
import dev.cloudloom.shader.tree.ShaderExpression;
import dev.cloudloom.shader.tree.ShaderExpression.Local;
import dev.cloudloom.shader.tree.ShaderStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the body of one function from its schedule. Only the variables that a loop carries ever
 * change, so the one hazard is to overwrite one that is still to be read. {@link ParallelCopy} and
 * {@link #updatedInPlace} prevent that.
 */
final class BlockBuilder {
  /** The bound of a loop that has a smaller one in its exit. */
  private static final ShaderExpression NEVER_UNROLLED =
      new ShaderExpression.Constant(Literal.of(Type.INT, Tuning.LLVMPIPE.neverUnrolled()));

  private final ShaderExpressionBuilder expressions;
  private final Temporaries temporaries;
  private final StagedProgram program;
  private final List<Step> schedule;

  /** The values that are computed straight into a variable which exists already. */
  private final Map<Value, Destination> destinations = new HashMap<>();

  private List<ShaderStatement> block = new ArrayList<>();
  private Names names;
  private int built;

  /**
   * Prepares to compute the outputs.
   *
   * @param given the values that are computed elsewhere, and where to read each
   */
  BlockBuilder(
      List<Value> outputs,
      Map<Value, ShaderExpression> given,
      ShaderExpressionBuilder expressions,
      StagedProgram program,
      Names names) {
    this.schedule = Schedule.of(outputs, given::containsKey, Tuning.LLVMPIPE.worthAnIf());
    this.temporaries = new Temporaries(schedule, outputs);
    this.expressions = expressions;
    this.program = program;
    this.names = names;
    given.forEach(expressions::bind);
  }

  /** Has a loop write one of its tables straight into an array that exists already. */
  void collectInto(Value table, ShaderExpression array) {
    destinations.put(table, new Destination(array, null));
  }

  /** Builds the schedule as far as an output needs, and gives that output. */
  ShaderExpression buildThrough(Value output) {
    int end = schedule.size();
    while (end > built && !defines(schedule.get(end - 1), output)) {
      end--;
    }
    buildUpTo(end);
    return expressions.read(output);
  }

  void buildAll() {
    buildUpTo(schedule.size());
  }

  ShaderExpressionBuilder expressions() {
    return expressions;
  }

  void add(ShaderStatement statement) {
    block.add(statement);
  }

  Local declare(Type type, String hint, @Nullable ShaderExpression initial) {
    Local variable = new Local(names.fresh(hint), type);
    add(new ShaderStatement.Declare(variable, initial));
    return variable;
  }

  /** A variable that holds an expression: a new one, unless the expression is a variable. */
  Local variable(String hint, ShaderExpression value) {
    return value instanceof Local variable ? variable : declare(value.type(), hint, value);
  }

  List<ShaderStatement> statements() {
    return List.copyOf(block);
  }

  private void buildUpTo(int end) {
    schedule.subList(built, end).forEach(this::step);
    built = end;
  }

  private static boolean defines(Step step, Value value) {
    return switch (step) {
      case Step.Compute compute -> compute.value().equals(value);
      case Step.Branch branch -> branch.selects().contains(value);
      case Step.Repeat _ -> false;
    };
  }

  private void step(Step step) {
    switch (step) {
      case Step.Compute(Value value) -> compute(value);
      case Step.Branch branch -> branch(branch);
      case Step.Repeat(Value loop, List<Step> body) -> loop(loop, body);
    }
  }

  /** The statements that an action adds, as a block with a scope of its own. */
  private List<ShaderStatement> nested(Runnable action) {
    List<ShaderStatement> outerBlock = block;
    Names outerNames = names;
    block = new ArrayList<>();
    names = outerNames.nested();
    action.run();
    List<ShaderStatement> inner = statements();
    block = outerBlock;
    names = outerNames;
    return inner;
  }

  private void compute(Value value) {
    if (!temporaries.needsStatement(value)) {
      return;
    }
    Destination destination = destinations.get(value);
    if (value.expr() instanceof Expr.Call call) {
      invoke(value, call);
    } else if (value.is(Op.SELECT) && value.type() instanceof Type.Array) {
      // Neither WebGL 2 nor WebGPU has an expression that chooses between arrays.
      branch(new Step.Branch(value.operand(0), List.of(value), List.of(), List.of()));
    } else if (destination != null) {
      add(new ShaderStatement.Assign(destination.place(), expressions.compute(value)));
      expressions.bind(value, destination.place());
    } else {
      expressions.bind(
          value, declare(value.type(), NameHints.of(value), expressions.compute(value)));
    }
  }

  private void invoke(Value tuple, Expr.Call call) {
    List<Local> outputs = new ArrayList<>();
    for (Value inner : call.function().results()) {
      Value result = temporaries.result(tuple, outputs.size());
      Value model = result != null && result.name() != null ? result : inner;
      outputs.add(declare(inner.type(), result == null ? "unused" : NameHints.of(model), null));
      if (result != null) {
        expressions.bind(result, outputs.getLast());
      }
    }
    add(new ShaderStatement.Invoke(expressions.callee(call), expressions.arguments(call), outputs));
  }

  private void branch(Step.Branch branch) {
    List<Destination> variables =
        branch.selects().stream().map(select -> destination(select, branch)).toList();
    ShaderExpression condition = expressions.read(branch.condition());
    List<ShaderStatement> whenTrue = arm(branch.whenTrue(), variables, Temporaries.arm(branch, 1));
    List<ShaderStatement> whenFalse =
        arm(branch.whenFalse(), variables, Temporaries.arm(branch, 2));
    add(
        whenTrue.isEmpty()
            ? new ShaderStatement.If(ShaderExpressionBuilder.not(condition), whenFalse, whenTrue)
            : new ShaderStatement.If(condition, whenTrue, whenFalse));
    for (int i = 0; i < variables.size(); i++) {
      expressions.bind(branch.selects().get(i), variables.get(i).place());
    }
  }

  /** The variable that both arms of a branch assign one of its results to. */
  private Destination destination(Value select, Step.Branch branch) {
    Destination existing = destinations.get(select);
    if (existing != null) {
      return existing;
    }
    // Starting from an arm that needs no work saves the `else`.
    Value initial =
        branch.whenFalse().isEmpty()
            ? select.operand(2)
            : branch.whenTrue().isEmpty() ? select.operand(1) : null;
    ShaderExpression start = initial == null ? null : expressions.read(initial);
    return new Destination(declare(select.type(), NameHints.of(select), start), initial);
  }

  private List<ShaderStatement> arm(
      List<Step> steps, List<Destination> variables, List<Value> sources) {
    return nested(
        () -> {
          steps.forEach(this::step);
          assign(variables, sources);
        });
  }

  private void loop(Value tuple, List<Step> steps) {
    Expr.Loop loop = (Expr.Loop) tuple.expr();
    List<ShaderExpression> results = declareResults(tuple, loop);
    CountTest test = program.countTest(loop);
    boolean atEnd = test == CountTest.AT_END;
    Names outer = names;
    names = atEnd ? outer : outer.nested();
    Local counter = counter(loop.counter());
    ShaderExpression count = expressions.read(loop.count());
    List<Destination> variables = new ArrayList<>();
    for (ShaderExpression result : results) {
      int i = variables.size();
      variables.add(
          i < loop.carried().size()
              ? new Destination(result, loop.carried().get(i))
              : new Destination(new ShaderExpression.Element(result, counter, null), null));
    }
    List<ShaderStatement> body = nested(() -> iteration(loop, steps, variables, test));
    add(
        atEnd
            ? new ShaderStatement.DoWhile(counter, count, body)
            : new ShaderStatement.For(
                counter, test == CountTest.IN_EXIT ? NEVER_UNROLLED : count, body));
    names = outer;
  }

  /** A variable for each value that a loop carries, then an array for each that it collects. */
  private List<ShaderExpression> declareResults(Value tuple, Expr.Loop loop) {
    List<ShaderExpression> places = new ArrayList<>();
    for (Type type : ((Type.Tuple) tuple.type()).members()) {
      int i = places.size();
      Value result = temporaries.result(tuple, i);
      if (i < loop.carried().size()) {
        Value carried = loop.carried().get(i);
        ShaderExpression start = expressions.read(loop.initial().get(i));
        boolean reused = temporaries.canReuseVariable(loop.initial().get(i));
        places.add(reused ? start : declare(type, NameHints.of(carried), start));
        expressions.bind(carried, places.getLast());
      } else {
        Destination existing = result == null ? null : destinations.get(result);
        places.add(existing != null ? existing.place() : declare(type, "table", null));
      }
      if (result != null) {
        expressions.bind(result, places.getLast());
      }
    }
    return places;
  }

  private Local counter(Value counter) {
    String own = NameHints.of(counter);
    String hint =
        List.of(own, "i", "j", "k").stream().filter(names::isFree).findFirst().orElse(own);
    Local variable = new Local(names.fresh(hint), Type.INT);
    expressions.bind(counter, variable);
    return variable;
  }

  private void iteration(
      Expr.Loop loop, List<Step> steps, List<Destination> variables, CountTest test) {
    Map<Value, Destination> inPlace = updatedInPlace(loop, steps, variables);
    destinations.putAll(inPlace);
    steps.forEach(this::step);
    inPlace.forEach(
        (next, variable) -> {
          destinations.remove(next);
          variables.set(variables.indexOf(variable), new Destination(variable.place(), next));
        });

    List<ShaderExpression> exits = new ArrayList<>();
    if (loop.leavesEarly()) {
      ShaderExpression until = expressions.read(loop.until());
      // The exit comes after the assignments, which would change what it reads.
      boolean safe = Collections.disjoint(temporaries.reads(List.of(loop.until())), loop.carried());
      exits.add(safe ? until : declare(Type.BOOL, "done", until));
    }
    assign(variables, loop.body().subList(0, variables.size()));
    if (test == CountTest.AT_BOTH) {
      ShaderExpression one = new ShaderExpression.Constant(Literal.of(Type.INT, 1));
      ShaderExpression next = apply(Op.ADD, expressions.read(loop.counter()), one);
      exits.add(apply(Op.GREATER_EQUAL, next, expressions.read(loop.count())));
    }
    exits.stream()
        .reduce((a, b) -> apply(Op.OR, a, b))
        .ifPresent(exit -> add(new ShaderStatement.BreakIf(exit)));
  }

  /** The next values that can go straight into their variables, since nothing later reads those. */
  private Map<Value, Destination> updatedInPlace(
      Expr.Loop loop, List<Step> steps, List<Destination> variables) {
    Map<Value, Destination> inPlace = new HashMap<>();
    Set<Value> readLater = temporaries.reads(loop.body());
    for (Step step : steps.reversed()) {
      for (int i = 0; i < loop.next().size(); i++) {
        Value next = loop.next().get(i);
        if (defines(step, next)
            && temporaries.needsStatement(next)
            && !readLater.contains(loop.carried().get(i))) {
          inPlace.putIfAbsent(next, variables.get(i));
        }
      }
      readLater.addAll(temporaries.reads(step));
    }
    return inPlace;
  }

  private void assign(List<Destination> variables, List<Value> sources) {
    block.addAll(new ParallelCopy(expressions, temporaries).of(variables, sources, names));
  }
}
