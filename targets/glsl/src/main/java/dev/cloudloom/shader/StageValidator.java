package dev.cloudloom.shader;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.Set;

/** Checks what a statement tree assumes of a staged program, beyond the rules of the IR. */
final class StageValidator {
  private StageValidator() {}

  /** Throws {@link IllegalStateException} at the first broken rule, which is a compiler bug. */
  static void check(StagedProgram staged, HostCapabilities host) {
    List<Value> handed = staged.vertexValues();
    if (handed.isEmpty()) {
      return;
    }
    int slots = 0;
    for (List<Value> varying : staged.varyings()) {
      slots += StagedProgram.slots(varying.getFirst().type());
      require(slots <= host.freeVaryings(staged.roots()), "has no varying left", varying);
    }
    Set<Value> read = Set.copyOf(Walk.everything(staged.roots()));
    Rates rates = Rates.of(staged.roots());
    for (Value value : handed) {
      require(read.contains(value), "is in a varying that no pixel reads", value);
      require(rates.isPerFrame(value), "is in a varying, yet differs between pixels", value);
    }
    for (Value value : Walk.everything(handed)) {
      require(!host.isFragmentOnly(value), "is read by the vertex stage", value);
    }
    Set<Value> inVaryings = Set.copyOf(handed);
    for (Function function : Walk.functions(handed)) {
      require(
          function.body().stream().noneMatch(inVaryings::contains),
          "reads a varying, yet the vertex stage calls it",
          function);
    }
  }

  private static void require(boolean holds, String fault, Object subject) {
    if (!holds) {
      throw new IllegalStateException("invalid stages: " + subject + " " + fault);
    }
  }
}
