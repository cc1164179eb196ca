package dev.cloudloom.samples.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.ClockReading;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.pipeline.PassTrace;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.samples.TestGraphs;
import dev.cloudloom.samples.engines.Shot;
import dev.cloudloom.shader.HostCapabilities;
import dev.cloudloom.shader.HostCapabilities.InputScope;
import dev.cloudloom.shader.ShaderPipeline;
import dev.cloudloom.shader.StagedProgram;
import dev.cloudloom.shader.build.GlobalNames;
import dev.cloudloom.shader.build.ShaderTreeBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * Random graphs through every shader pass and into a statement tree, for random hosts. What the
 * tree computes must have every bit of the reference's picture. {@code -Dseeds=FIRST-LAST} picks
 * the graphs.
 */
class ShaderLayerTest {
  private final List<String> faults = new ArrayList<>();

  @Test
  void theTreeKeepsEveryBit() {
    Set<String> busy = new HashSet<>();
    for (int seed : Seeds.chosen(RandomGraphsTest.PIPELINE_GRAPHS)) {
      PassTrace.of(() -> check(seed, PassOptions.ALL)).stream()
          .filter(event -> event.outcome() == PassTrace.Outcome.CHANGED)
          .forEach(event -> busy.add(event.pass().name()));
    }
    assertThat(faults).isEmpty();
    if (System.getProperty("seeds") != null) {
      // A few chosen graphs need not reach every pass.
      return;
    }
    assertThat(busy)
        .as("the passes that had work to do")
        .contains(
            "guard-costly-work",
            "skip-masked-work",
            "vectorise-octaves",
            "legalise-operations",
            "flip-derivatives",
            "convert-colors",
            "hoist-invariant-arguments",
            "tabulate-in-varyings",
            "clamp-image-reads",
            "hoist-to-vertex-stage",
            "rotate-loops");
  }

  @Test
  void noPassReliesOnOneThatUsersCanSkip() {
    List<PassOptions> choices = new ArrayList<>(List.of(new PassOptions(false, List.of())));
    ShaderPipeline.passes().stream()
        .filter(pass -> !pass.required())
        .map(Pass::name)
        .distinct()
        .forEach(name -> choices.add(new PassOptions(true, List.of(name))));
    for (int seed : Seeds.chosen(3 * choices.size())) {
      check(seed, choices.get(seed % choices.size()));
    }
    assertThat(faults).isEmpty();
  }

  /** They hoist far more than random graphs do, and through deeper calls. */
  @Test
  void theSamplesKeepEveryBit() {
    List<String> samples =
        List.of("pixel_clouds", "puffy_clouds", "cloud_shadow", "cloud_layer", "volumetric_clouds");
    for (String sample : samples) {
      Program graph = TestGraphs.COMPILER.compile(Path.of(sample + ".cloud"), Overrides.NONE);
      assertThat(fault(graph, samples.indexOf(sample))).as(sample).isEmpty();
    }
  }

  /** Only the clock's far parts give a noise's key several terms to group. */
  @Test
  void soDoTheirClockedFormsAfterAWeek() {
    for (String sample : List.of("cloud_shadow", "cloud_layer", "painted_drift")) {
      Program graph = TestGraphs.COMPILER.compile(Path.of(sample + ".cloud"), Overrides.NONE);
      Clock clock = ShaderPipeline.addClock(ShaderPipeline.optimise(graph));
      Settings defaults = clock.program().defaults();
      Settings late = defaults.with(ClockReading.at(clock, defaults, 604_800));
      assertThat(fault(clock.program().withDefaults(late), sample.length())).as(sample).isEmpty();
    }
  }

  private void check(int seed, PassOptions options) {
    Function<String, String> faultOf = text -> fault(Referee.compile(text).with(options), seed);
    RandomGraphsTest.report(seed, faultOf.apply(RandomGraph.of(seed).toString()), faultOf, faults);
  }

  /** Empty if there is none. */
  private static String fault(Program unbaked, int hostSeed) {
    Program graph = TextureBaker.IN_MEMORY.bake(unbaked);
    HostCapabilities host = host(graph, Seeds.random(hostSeed));
    try {
      Program lowered = ShaderPipeline.lower(ShaderPipeline.optimise(graph), host);
      StagedProgram staged = ShaderPipeline.stage(lowered, host);
      GlobalNames names =
          new GlobalNames(new Names(_ -> false), Set.of(), "", lowered.parameters());
      List<Value> roots =
          TreeSemantics.of(ShaderTreeBuilder.build(staged, host, names), host.yUp());
      for (Shot shot : Referee.shots("graph", lowered)) {
        Frame frame = shot.frame().withSize(7, 5);
        if (!Arrays.equals(bits(lowered.withRoots(roots), frame), bits(graph, frame))) {
          return "the tree differs with " + graph.passOptions();
        }
      }
      return "";
    } catch (RuntimeException crash) {
      return crash + " with " + graph.passOptions();
    }
  }

  private static int[] bits(Program program, Frame frame) {
    return Interpreter.evaluate(List.of(ProjectBuiltins.of(program)), frame, 1);
  }

  private static HostCapabilities host(Program graph, Random random) {
    Map<Expr, InputScope> inputs = new HashMap<>();
    for (Builtin builtin : Builtin.values()) {
      InputScope any = List.of(InputScope.values()).get(random.nextInt(InputScope.values().length));
      inputs.put(
          new Expr.Input(builtin),
          builtin.rate().isUniform() ? any : InputScope.FRAGMENT_MAIN_FUNCTION);
    }
    inputs.put(
        new Expr.Uniform(Scene.SPRITE),
        random.nextBoolean() ? InputScope.EVERYWHERE : InputScope.FRAGMENT_MAIN_FUNCTION);
    Map<Parameter, String> conversions = new HashMap<>();
    graph.parameters().stream()
        .filter(parameter -> parameter.role() == Parameter.Role.COLOR)
        .forEach(color -> conversions.put(color, "host_converts"));
    int varyings = random.nextInt(16);
    return new HostCapabilities(
        inputs, conversions, _ -> varyings, random.nextBoolean(), random.nextBoolean());
  }
}
