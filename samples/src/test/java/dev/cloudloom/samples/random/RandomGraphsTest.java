package dev.cloudloom.samples.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.Pipeline;
import dev.cloudloom.compiler.pass.Projection;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.samples.TestGraphs;
import dev.cloudloom.samples.engines.Agreement;
import dev.cloudloom.samples.engines.Host;
import dev.cloudloom.samples.engines.Hosts;
import dev.cloudloom.samples.engines.Matrix;
import dev.cloudloom.samples.engines.Shot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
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
  /** How often the reference is shaken before a pixel that has not moved counts as steady. */
  private static final int SHAKES = 48;

  /** The graphs that share one start of an engine. */
  private static final int BATCH = 50;

  /** The engines that start quickly. The others run when they are asked for. */
  private static final String USUAL_ENGINES = "glsl|java";

  private final List<String> faults = new ArrayList<>();
  private long pixels;
  private long leftOut;

  @Test
  void theGraphsUseEveryPrimitive() {
    List<Value> values =
        IntStream.range(0, 50)
            .mapToObj(seed -> compile(RandomGraph.of(seed).toString()))
            .flatMap(program -> Walk.everything(program.roots()).stream())
            .toList();
    // No bound holds for the mipmaps that a driver makes, so ConformanceTest has those.
    assertThat(Op.values())
        .filteredOn(
            op ->
                op != Op.FETCH
                    && op != Op.SAMPLE_LEVEL
                    && values.stream().noneMatch(value -> value.is(op)))
        .isEmpty();
  }

  @Test
  void bothPipelinesKeepEveryBit() {
    for (int seed : Seeds.chosen(25)) {
      report(seed, optimiserFault(RandomGraph.of(seed).toString()), this::optimiserFault);
    }
    assertThat(faults).isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> everyEngineAgrees(@TempDir Path folder) {
    return Hosts.ALL.stream()
        .filter(host -> Matrix.isChosen("engines", USUAL_ENGINES, host.name()))
        .map(host -> dynamicTest(host.name(), () -> new RandomGraphsTest().check(host, folder)));
  }

  private void check(Host host, Path folder) {
    host.require();
    int[] seeds = Seeds.chosen(host.name().startsWith("java") ? 6 : 12);
    for (int done = 0; done < seeds.length; ) {
      int[] batch = Arrays.copyOfRange(seeds, done, Math.min(done + BATCH, seeds.length));
      List<String> texts =
          Arrays.stream(batch).mapToObj(seed -> RandomGraph.of(seed).toString()).toList();
      List<String> found = faultsOn(host, texts, folder);
      done += batch.length;
      System.out.printf(
          Locale.ROOT,
          "%d random graphs on %s: %d of %d pixels left out, %.3f%%%n",
          done,
          host.name(),
          leftOut,
          pixels,
          100.0 * leftOut / pixels);
      for (int i = 0; i < batch.length; i++) {
        report(batch[i], found.get(i), text -> faultsOn(host, List.of(text), folder).getFirst());
      }
    }
    assertThat(faults).isEmpty();
    assertThat((double) leftOut / pixels).as("the share of pixels left out").isLessThan(0.1);
  }

  /** Empty if there is none, here and below. */
  private String optimiserFault(String text) {
    Program program = compile(text);
    List<Value> plain = List.of(Projection.of(program));
    try {
      List<Value> shader =
          List.of(Projection.of(program.withRoots(Pipeline.forShaders(program.roots()))));
      List<Value> kernel = Pipeline.forKernels(plain);
      for (Shot shot : shots("graph", program)) {
        Frame frame = shot.frame().withSize(7, 5);
        int[] expected = bits(plain, frame);
        if (!Arrays.equals(bits(shader, frame), expected)) {
          return "the shader pipeline differs";
        } else if (!Arrays.equals(bits(kernel, frame), expected)) {
          return "the kernel pipeline differs";
        }
      }
      return "";
    } catch (RuntimeException crash) {
      return crash.toString();
    }
  }

  private static int[] bits(List<Value> roots, Frame frame) {
    return Interpreter.evaluate(roots, frame, 1);
  }

  /** One for each graph. A batch that an engine refuses is halved, to find what is to blame. */
  private List<String> faultsOn(Host host, List<String> texts, Path folder) {
    List<Shot> shots = new ArrayList<>();
    texts.forEach(text -> shots.addAll(shots("graph" + shots.size(), compile(text))));
    List<Picture> drawn;
    try {
      drawn = host.draw(shots, Files.createTempDirectory(folder, host.name()));
    } catch (Exception | AssertionError crash) {
      int half = texts.size() / 2;
      return half == 0
          ? List.of(crash.toString())
          : Stream.of(texts.subList(0, half), texts.subList(half, texts.size()))
              .flatMap(part -> faultsOn(host, part, folder).stream())
              .toList();
    }
    boolean shader = !host.name().startsWith("java");
    List<String> found = new ArrayList<>();
    for (int i = 0; i < shots.size(); i += 2) {
      found.add(
          fault(shots.get(i), drawn.get(i), shader)
              + fault(shots.get(i + 1), drawn.get(i + 1), shader));
    }
    return found;
  }

  private String fault(Shot shot, Picture actual, boolean shader) {
    int[] expected = reference(shot.program(), shot);
    BitSet wrong = apart(expected, actual.argb(), Agreement.TOLERANCE);
    int differing = wrong.cardinality();
    for (int seed = 0; seed < SHAKES && !wrong.isEmpty(); seed++) {
      wrong.andNot(
          apart(expected, reference(Shaking.apply(shot.program(), shader, seed), shot), 1));
    }
    pixels += expected.length;
    leftOut += differing - wrong.cardinality();
    int first = wrong.nextSetBit(0);
    return wrong.isEmpty()
        ? ""
        : String.format(
            Locale.ROOT,
            "pixels differ: %d with %s; at (%d, %d) ARGB %08x should be %08x. ",
            wrong.cardinality(),
            shot.preset() == null ? "the defaults" : "the preset",
            first % shot.width(),
            first / shot.width(),
            actual.argb()[first],
            expected[first]);
  }

  private static BitSet apart(int[] expected, int[] actual, int tolerance) {
    BitSet apart = new BitSet();
    for (int i = 0; i < expected.length; i++) {
      apart.set(i, Agreement.distance(expected[i], actual[i]) > tolerance);
    }
    return apart;
  }

  private static int[] reference(Program program, Shot shot) {
    try (Renderer renderer = Engine.REFERENCE.open(program, 1)) {
      return renderer.draw(shot.frame()).argb();
    }
  }

  private void report(int seed, String fault, Function<String, String> faultOf) {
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

  /** The defaults, then the preset. */
  private static List<Shot> shots(String name, Program program) {
    return Shot.of(name, program, program.preview().width(), program.preview().height())
        .andPresets();
  }

  private static Program compile(String text) {
    return TestGraphs.compile(new Source("random.cloud", text));
  }
}
