package dev.cloudloom.compiler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.compiler.Clouds;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.Ir;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.Scalarise;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.program.PassOptions;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class PipelineTest {
  private static final Pipeline<List<Value>> EMPTY = Pipeline.overRoots("test");

  private final List<Value> roots =
      Ir.of("node wave(x: float) -> float { return fract(x) }", "it = wave(uv.x)");

  private List<String> trace(Pipeline<List<Value>> pipeline, PassOptions options) {
    return PassTrace.of(() -> pipeline.run(roots, options)).stream()
        .map(event -> event.pass().name() + " " + event.outcome())
        .toList();
  }

  @Test
  void aCleanUpRunsOnlyAfterAChange() {
    var pipeline = EMPTY.then(InlineCalls.SMALL, "").cleanUp(Simplify.PASS).repeated(5);
    assertThat(trace(pipeline, PassOptions.ALL))
        .containsExactly("inline-small CHANGED", "simplify CHANGED", "inline-small UNCHANGED");
  }

  @Test
  void onlyOptimisationsCanBeSkipped() {
    var pipeline = EMPTY.then(InlineCalls.SMALL, "").then(InlineCalls.ALL, "");
    for (PassOptions options :
        List.of(
            new PassOptions(false, List.of()),
            new PassOptions(true, List.of("inline-small", "inline-all")))) {
      assertThat(trace(pipeline, options))
          .containsExactly("inline-small SKIPPED", "inline-all CHANGED");
    }
  }

  @Test
  void aWrongOrderFails() {
    var early =
        EMPTY.then(InlineCalls.ALL, "").then(Scalarise.PASS, "").then(ExpandComposites.PASS, "");
    assertThatThrownBy(() -> early.run(roots, PassOptions.ALL))
        .hasMessageStartingWith("scalarise needs every composite primitive expanded");
    assertThatThrownBy(() -> EMPTY.ensuring(IrProperty.NO_CALLS).run(roots, PassOptions.ALL))
        .hasMessageStartingWith("the result of test needs every call inlined");
    assertThatThrownBy(
            () -> EMPTY.barring(Simplify.PASS).then(InlineCalls.ALL, "").cleanUp(Simplify.PASS))
        .hasMessage("simplify comes too late in test");
  }

  @Test
  void anInterruptCancelsPassesAndCompiles() {
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> EMPTY.then(Simplify.PASS, "").run(roots, PassOptions.ALL))
          .isInstanceOf(CancellationException.class);
      assertThatThrownBy(() -> Clouds.compile(Clouds.canvas("output color = 1")))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
