package dev.cloudloom.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.analysis.Schedule;
import dev.cloudloom.compiler.analysis.Step;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.loops.TabulateUniformWork;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.reference.Interpreter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The pipelines against the unoptimised reference, bit for bit, on random programs. */
class SharedPipelinesTest {
  private static final int PROGRAMS = Integer.getInteger("cloudloom.programs", 400);

  @Test
  void everyPipelineKeepsEveryBit() {
    int tabulated = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      List<Value> program = RandomIr.program(seed);
      int[] expected = bits(program);
      List<Value> shader = TestPipelines.withShortcuts(TestPipelines.forShaders(program));
      List<Value> tabled = TabulateUniformWork.within(shader, Rates.of(shader), 3);
      Validator.check(tabled);
      tabulated += tabled.equals(shader) ? 0 : 1;

      assertThat(bits(shader)).as("shader %d", seed).isEqualTo(expected);
      assertThat(bits(tabled)).as("tables %d", seed).isEqualTo(expected);
      assertThat(bits(TestPipelines.forKernels(program))).as("kernel %d", seed).isEqualTo(expected);
    }
    assertThat(tabulated).as("programs that got a table").isPositive();
  }

  @Test
  void kernelsGetOnlyCorePrimitivesOnScalars() {
    for (int seed = 0; seed < PROGRAMS; seed++) {
      for (Value value : Walk.values(TestPipelines.forKernels(RandomIr.program(seed)))) {
        assertThat(value.expr()).isNotInstanceOfAny(Expr.Call.class, Expr.Construct.class);
        if (value.expr() instanceof Expr.Apply apply && apply.op() != Op.TEXTURE_SIZE) {
          assertThat(apply.op().isComposite() || !value.type().isScalar()).isFalse();
        }
      }
    }
  }

  @Test
  void schedulesComputeEachValueOnceAndBeforeItsUsers() {
    for (int seed = 0; seed < PROGRAMS; seed++) {
      List<Value> roots = TestPipelines.forKernels(RandomIr.program(seed));
      run(Schedule.of(roots, _ -> false, seed % 8), Set.of(), Set.of(), new HashSet<>(), roots);
    }
  }

  private static void run(
      List<Step> steps, Set<Value> outer, Set<Scope> open, Set<Value> ever, List<Value> wanted) {
    Set<Value> ready = new HashSet<>(outer);
    for (Step step : steps) {
      List<Value> made =
          switch (step) {
            case Step.Compute(Value value) -> {
              assertReady(value.operands(), ready, open);
              yield List.of(value);
            }
            case Step.Branch branch -> {
              assertReady(List.of(branch.condition()), ready, open);
              run(branch.whenTrue(), ready, open, ever, side(branch, 1));
              run(branch.whenFalse(), ready, open, ever, side(branch, 2));
              yield branch.selects();
            }
            case Step.Repeat(Value value, List<Step> body) -> {
              Expr.Loop loop = (Expr.Loop) value.expr();
              assertReady(List.of(loop.count()), ready, open);
              assertReady(loop.initial(), ready, open);
              Set<Scope> inner = new HashSet<>(open);
              inner.add(loop.scope());
              run(body, ready, inner, ever, loop.body());
              yield List.of(value);
            }
          };
      made.forEach(value -> assertThat(ever.add(value)).as("%s computed once", value).isTrue());
      ready.addAll(made);
    }
    assertReady(wanted, ready, open);
  }

  private static List<Value> side(Step.Branch branch, int operand) {
    return branch.selects().stream().map(select -> select.operand(operand)).toList();
  }

  private static void assertReady(List<Value> values, Set<Value> ready, Set<Scope> open) {
    assertThat(values)
        .allMatch(value -> value.isLeaf() || ready.contains(value))
        .allMatch(value -> open.containsAll(value.freeScopes()));
  }

  private static int[] bits(List<Value> roots) {
    return bits(roots, RandomIr.FRAME);
  }

  /** The sign of zero is outside the picture. */
  static int[] bits(List<Value> roots, Frame frame) {
    return Arrays.stream(Interpreter.evaluate(roots, frame, 1))
        .map(bits -> bits == Integer.MIN_VALUE ? 0 : bits)
        .toArray();
  }
}
