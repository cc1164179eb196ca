package dev.cloudloom.compiler.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The IR's rules, as the builder and the validator keep them. */
class ValidatorTest {
  private final Builder ir = new Builder();

  private Value sum(int limit) {
    Scope scope = new Scope();
    Value i = ir.variable(scope, "i", Type.INT);
    Value next = ir.apply(Op.ADD, ir.variable(scope, "total", Type.INT), i);
    List<Value> initial = List.of(ir.integer(0));
    return ir.loop(
        new Expr.Loop(
            scope, ir.integer(3), limit, initial, List.of(next), ir.bool(false), List.of()));
  }

  @Test
  void equalLoopsAreOneValueWhateverTheirScopes() {
    assertThat(sum(3)).isSameAs(sum(3)).isNotSameAs(sum(4));
  }

  @Test
  void packingAndUnpackingCancel() {
    Value uv = ir.input(Builtin.UV);
    Value packed = ir.vector(ir.input(Builtin.TIME), ir.swizzle(uv, 1, 0));
    assertThat(ir.swizzle(packed, 2, 1)).isSameAs(uv);
  }

  @Test
  void theBuilderRefusesMixedTypes() {
    assertThatThrownBy(() -> ir.apply(Op.ADD, ir.integer(1), ir.number(1)))
        .hasMessage("add cannot take [int, float]");
  }

  @Test
  void aLoopNeedsABound() {
    assertInvalid(ir.result(sum(Expr.Loop.UNBOUNDED), 0), "has no bound");
  }

  @Test
  void aVariableStaysInItsScope() {
    assertInvalid(ir.variable(new Scope(), "x", Type.FLOAT), "outside its loop or function");
  }

  @Test
  void aFunctionIsPassedWhatChangesPerPixel() {
    Function function = ir.function("f", "", new Scope(), List.of(ir.input(Builtin.UV)));
    assertInvalid(ir.result(ir.call(function, List.of()), 0), "reads a per-pixel input");
  }

  private static void assertInvalid(Value root, String fault) {
    assertThatThrownBy(() -> Validator.check(List.of(root))).hasMessageContaining(fault);
  }
}
