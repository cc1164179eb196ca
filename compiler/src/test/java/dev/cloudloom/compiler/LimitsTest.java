package dev.cloudloom.compiler;

import static dev.cloudloom.compiler.Clouds.COMPILER;
import static dev.cloudloom.compiler.Clouds.canvas;
import static dev.cloudloom.compiler.Clouds.compile;
import static dev.cloudloom.compiler.Clouds.errors;
import static dev.cloudloom.compiler.Clouds.pixel;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large graphs compile, and those past a limit get one message. */
class LimitsTest {
  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  /** Written last first, so that checking cannot simply go down the file. */
  private static String chain(int length, String step) {
    return canvas(
        "output color = b"
            + length
            + "\n"
            + lines(
                length, i -> "b" + (length - i) + " = " + step.replace("@", "b" + (length - i - 1)))
            + "b0 = uv.x");
  }

  private static int size(String text) {
    return Walk.everything(compile(text).roots()).size();
  }

  @Test
  void aChainOfTenThousandBindingsCompiles() {
    assertThat(pixel(compile(chain(10_000, "remap(@, gain: 1) + 1")))[0]).isEqualTo(10_000.5f);
  }

  @ParameterizedTest
  @ValueSource(strings = {"resample(@, at: uv * 2) + @", "@ + resample(@, at: uv * 2)"})
  void aChainOfFieldsGrowsInProportion(String step) {
    assertThat(size(chain(200, step))).isLessThan(size(chain(100, step)) * 5 / 2);
    assertThat(pixel(compile(chain(8, step)))[0]).isEqualTo(6561 * 0.5f);
  }

  @Test
  void nodesThatEachCallTheLastTwiceAreLoweredOnce() {
    String nodes =
        "node f0(x: float) -> float { return sin(x) }\n"
            + lines(
                60,
                i ->
                    "node f"
                        + (i + 1)
                        + "(x: float) -> float { return f"
                        + i
                        + "(x) + f"
                        + i
                        + "(x * 2) }");
    assertThat(Walk.functions(compile(nodes + canvas("output color = f60(uv.x) + f60(1)")).roots()))
        .hasSize(61);
  }

  @Test
  void aLongCycleIsShownByItsEnds() {
    assertThat(errors(chain(10_000, "@").replace("b0 = uv.x", "b0 = b10000")))
        .containsExactly(
            "10003:6: `b0` depends on itself: b0 -> b10000 -> b9999 -> b9998 -> b9997 -> b9996 -> ... -> b5 -> b4 -> b3 -> b2 -> b1 -> b0; remove one of these uses");
  }

  @Test
  void fieldsNestedTooDeepAreRefused() {
    assertThat(errors(chain(10_000, "resample(@, at: uv * 2)")))
        .singleElement()
        .asString()
        .endsWith(
            "fields and nodes are nested more than 500 deep here; use a loop instead of a long chain");
  }

  @Test
  void nodesNestedJustWithinTheLimitCompileFromASmallStack() {
    String nodes =
        "node f0(x: float) -> float { return x * 2 }\n"
            + lines(490, i -> "node f" + (i + 1) + "(x: float) -> float { return f" + i + "(x) }");
    Program program =
        CompletableFuture.supplyAsync(
                () -> compile(nodes + canvas("output color = f490(4)")),
                Thread.ofPlatform().stackSize(256 << 10)::start)
            .join();
    assertThat(pixel(program)[0]).isEqualTo(8);
  }

  @Test
  void nodesNestedTooDeepAreRefused() {
    String nodes =
        "node f0(x: float) -> float { return x }\n"
            + lines(
                2000, i -> "node f" + (i + 1) + "(x: float) -> float { return f" + i + "(x) + 1 }");
    assertThat(errors(nodes + canvas("output color = f2000(time)")))
        .singleElement()
        .asString()
        .endsWith(
            "expressions and the nodes that they call are nested more than 600 deep here; give some parts names of their own");
  }

  @Test
  void expansionWithoutEndIsRefused() {
    String nodes =
        "node f0(x: float = time) -> float { return x }\n"
            + lines(
                60,
                i ->
                    "node f"
                        + (i + 1)
                        + "(x: float = f"
                        + i
                        + "() + f"
                        + i
                        + "()) -> float { return x }");
    assertThat(errors(nodes + canvas("output color = f60()")))
        .singleElement()
        .asString()
        .endsWith(
            "the graph expands to more than 500000 operations here; use loops, or fewer fields of fields");
  }

  @Test
  void eachQueryCountsAllThatItReads() {
    String queries = lines(1000, "query q%s(uv) = b1000"::formatted);
    assertThat(errors(chain(1000, "sin(@)").replace("b0 = uv.x", queries + "b0 = uv.x")))
        .singleElement()
        .asString()
        .contains("expands to more than 500000");
  }

  @Test
  void nodesThatShareANameAreCounted() {
    String nodes = lines(65, "node f(a%s: float) -> float { return 1 }"::formatted);
    assertThat(errors(nodes + canvas("output color = f(a63: 1)")))
        .singleElement()
        .asString()
        .endsWith("at most 64 nodes of a file may share a name; rename this one");
  }

  @Test
  void bakesAreCountedTogether() {
    assertThat(errors(chain(64, "bake(@, size: 2)"))).isEmpty();
    assertThat(errors(chain(8, "bake(@, size: 2048)"))).isEmpty();
    for (String text : List.of(chain(99, "bake(@, size: 2)"), chain(9, "bake(@, size: 2048)"))) {
      assertThat(errors(text)).singleElement().asString().contains("at most 64 bakes");
    }
  }

  @Test
  void holdReachesEightLevels() {
    assertThat(errors(chain(8, "hold(@)"))).isEmpty();
    assertThat(errors(chain(9, "hold(@)")))
        .containsExactly("3:6: `hold` reaches at most 8 levels out");
  }

  @Test
  void importsAreCounted(@TempDir Path folder) throws IOException {
    for (int i = 0; i < 300; i++) {
      Files.writeString(
          folder.resolve(i + ".cloud"), "cloudloom 1 import \"" + (i + 1) + ".cloud\"");
    }
    assertThat(errors(() -> COMPILER.check(folder.resolve("0.cloud"))))
        .containsExactly(
            folder.resolve("256.cloud")
                + ":1:20: a file may import at most 256 others, however indirectly");
  }
}
