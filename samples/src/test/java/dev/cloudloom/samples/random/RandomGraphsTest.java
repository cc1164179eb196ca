package dev.cloudloom.samples.random;

import static dev.cloudloom.samples.random.Referee.compile;
import static dev.cloudloom.samples.random.Referee.reference;
import static dev.cloudloom.samples.random.Referee.shots;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.lanes.LaneRenderer;
import dev.cloudloom.samples.engines.ClockHost;
import dev.cloudloom.samples.engines.Host;
import dev.cloudloom.samples.engines.Hosts;
import dev.cloudloom.samples.engines.Matrix;
import dev.cloudloom.samples.engines.QueryHost;
import dev.cloudloom.samples.engines.Shot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random graphs against the unoptimised reference. {@code -Dseeds=FIRST-LAST} picks the graphs and
 * {@code -Dengines} the engines. {@code -Dshrink} cuts down each graph that fails.
 */
class RandomGraphsTest {
  /** The graphs that share one start of an engine. */
  private static final int BATCH = 50;

  /** The most graphs that it has taken to find a fault planted in a pass. */
  static final int PIPELINE_GRAPHS = 320;

  /** The engines that start quickly. The others run when they are asked for. */
  private static final String USUAL_ENGINES = "glsl|java|clock";

  @Test
  void theGraphsUseEveryPrimitiveAndEveryKindOfMotion() {
    List<Program> programs = IntStream.range(0, 100).mapToObj(seed -> compile(text(seed))).toList();
    List<Value> values =
        programs.stream().flatMap(program -> Walk.everything(program.roots()).stream()).toList();
    assertThat(Op.values())
        .filteredOn(
            op ->
                op != Op.FETCH
                    && op != Op.REDUCE_ANGLE
                    && values.stream().noneMatch(value -> value.is(op)))
        .isEmpty();
    assertThat(programs.stream().map(ClockHost::clock))
        .anyMatch(clock -> !clock.choices().scales().isEmpty());
  }

  @Test
  void theInterpreterOfBakesDrawsTheReferencesPixels() {
    List<String> faults = new ArrayList<>();
    for (int seed : Seeds.chosen(PIPELINE_GRAPHS)) {
      report(seed, interpreterFault(text(seed)), RandomGraphsTest::interpreterFault, faults);
    }
    assertThat(faults).isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> everyEngineAgrees(@TempDir Path folder) {
    return Hosts.joined(Hosts.ALL, Hosts.THREE_FALLBACK, new QueryHost(), new ClockHost()).stream()
        .filter(host -> Matrix.isChosen("engines", USUAL_ENGINES, host.name()))
        .map(host -> dynamicTest(host.name(), () -> check(host, folder)));
  }

  private static void check(Host host, Path folder) {
    host.require();
    Referee referee = new Referee(host, folder);
    List<String> faults = new ArrayList<>();
    int done = 0;
    List<Integer> seeds =
        Arrays.stream(Seeds.chosen(host.name().matches("java_(vector|plain)") ? 6 : 12))
            .filter(seed -> referee.takes(text(seed)))
            .boxed()
            .toList();
    for (List<Integer> batch : seeds.stream().gather(Gatherers.windowFixed(BATCH)).toList()) {
      List<String> found = referee.faults(batch.stream().map(RandomGraphsTest::text).toList());
      done += batch.size();
      System.out.printf(
          Locale.ROOT,
          "%d random graphs on %s: %.3f%% of pixels left out%n",
          done,
          host.name(),
          100 * referee.shareLeftOut());
      for (int i = 0; i < batch.size(); i++) {
        report(
            batch.get(i),
            found.get(i),
            text -> new Referee(host, folder).faults(List.of(text)).getFirst(),
            faults);
      }
    }
    assertThat(faults).isEmpty();
    assertThat(referee.shareLeftOut()).as("the share of pixels left out").isLessThan(0.01);
  }

  private static String text(int seed) {
    return RandomGraph.of(seed).toString();
  }

  /** Empty if there is none. */
  private static String interpreterFault(String text) {
    Program program = compile(text);
    try {
      for (Shot shot : shots("graph", program)) {
        Frame frame =
            shot.frame().withSize(7, 5).withFallback(TextureBaker.IN_MEMORY.images(program));
        try (Renderer lanes = new LaneRenderer(program)) {
          if (!Arrays.equals(lanes.draw(frame).argb(), reference(program, frame))) {
            return "the interpreter of bakes differs";
          }
        }
      }
      return "";
    } catch (RuntimeException crash) {
      return crash.toString();
    }
  }

  static void report(
      int seed, String fault, Function<String, String> faultOf, List<String> faults) {
    if (!fault.isEmpty()) {
      Piece graph = RandomGraph.of(seed);
      if (System.getProperty("shrink") != null) {
        graph = graph.shrunk(text -> compiles(text) && !faultOf.apply(text).isEmpty());
        System.out.println("// " + seed + ": " + faultOf.apply(graph.toString()) + "\n" + graph);
      }
      faults.add("seed " + seed + ": " + fault);
      // A long run may be stopped before its end.
      System.out.println(faults.getLast());
    }
  }

  private static boolean compiles(String text) {
    try {
      compile(text);
      return true;
    } catch (InputException e) {
      return false;
    }
  }
}
