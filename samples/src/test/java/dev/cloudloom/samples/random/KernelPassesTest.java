package dev.cloudloom.samples.random;

import static dev.cloudloom.samples.random.Referee.compile;
import static dev.cloudloom.samples.random.Referee.shots;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.ClockReading;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.kernel.KernelPipeline;
import dev.cloudloom.kernel.flat.DetectFlatTiles;
import dev.cloudloom.kernel.flat.TileOutputs;
import dev.cloudloom.kernel.pass.ApproximateFunctions;
import dev.cloudloom.kernel.pass.KernelIr;
import dev.cloudloom.kernel.pass.MergeMotionOffsets;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.samples.engines.Shot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * The kernel's whole pipeline against the reference, bit for bit, on random graphs. Left out is the
 * pass that approximates, which {@code PrimitivesTest} holds to its stated error.
 */
class KernelPassesTest {
  private static final int WIDTH = 8;
  private static final int HEIGHT = 4;
  private static final double LATE = 1_000_000.3;

  /** The pixel centres of the first and last column and row of some tiles. */
  private static final double[][] TILES = {
    {0.5, 0.5, 7.5, 3.5}, {0.5, 0.5, 1.5, 1.5}, {2.5, 2.5, 5.5, 3.5}, {6.5, 0.5, 7.5, 3.5}
  };

  private static final Program CANVAS =
      compile("cloudloom 2 graph g : canvas { output color = 0 }");

  private static final int MASKS = 200;
  private static final Pattern HOLE = Pattern.compile("@");
  private static final List<String> MASK_LEAVES =
      List.of("pixel.x * 0.4 - 1.3", "1.7 - pixel.y * 0.9", "uv.x + uv.y", "k", "-0.6");

  /** One for each rule of the tiles' interval arithmetic. */
  private static final List<String> MASK_FORMS =
      List.of(
          "@ + @",
          "@ - @",
          "@ * @",
          "@ / (abs(@) + 0.1)",
          "fma(@, @, @)",
          "-@",
          "abs(@) - 0.8",
          "floor(@)",
          "round(@)",
          "sqrt(@) - 0.5",
          "min(@, @)",
          "max(@, @)",
          "@ < @ ? @ : 0",
          "@ >= 0 && !(@ > 0.5) ? 0 : @",
          "float(@ <= @ || @ > 1)",
          "(repeat i in int(k + 2) limit 4 carry (v = @) { next v = v - 0.3 * i }).v");

  private int flatTiles;
  private int memoised;

  @Test
  void everyExactPassKeepsEveryBit() {
    List<String> faults = new ArrayList<>();
    int graphs = 0;
    for (int seed : Seeds.chosen(RandomGraphsTest.PIPELINE_GRAPHS)) {
      graphs++;
      RandomGraphsTest.report(seed, early(RandomGraph.of(seed).toString()), this::early, faults);
    }
    assertThat(faults).isEmpty();
    assertThat(memoised).as("graphs with a table of cells").isGreaterThanOrEqualTo(graphs / 20);
  }

  /** Few random graphs have a flat tile, so these are noises behind a random mask. */
  @Test
  void aTileIsFilledOnlyIfAllItsPixelsAgree() {
    for (int seed : Seeds.chosen(MASKS)) {
      String text =
          """
          cloudloom 2
          graph masked : canvas {
            param k: float = 1.5
            output color = clamp(%s, 0, 1) * value_noise(uv * 3 + uv.yx)
            preset other { k = -0.7 }
          }
          """
              .formatted(mask(new Random(seed), 3));
      assertThat(early(text)).as(text).isEmpty();
    }
    assertThat(flatTiles).as("tiles that were found flat").isGreaterThan(MASKS / 2);
  }

  /** Replaces each {@code @} of a random form with a smaller mask. */
  private static String mask(Random random, int depth) {
    List<String> forms = depth == 0 ? MASK_LEAVES : MASK_FORMS;
    String form = forms.get(random.nextInt(forms.size()));
    return "(" + HOLE.matcher(form).replaceAll(_ -> mask(random, depth - 1)) + ")";
  }

  @Test
  void aLateFrameHasTheBitsOfTheClockedReference() {
    List<String> faults = new ArrayList<>();
    for (int seed : Seeds.chosen(RandomGraphsTest.PIPELINE_GRAPHS / 8)) {
      RandomGraphsTest.report(seed, late(RandomGraph.of(seed).toString()), this::late, faults);
    }
    assertThat(faults).isEmpty();
  }

  private String early(String text) {
    return fault(text, Shot.TIME, List.of(ApproximateFunctions.PASS.name()));
  }

  /** Merging regroups a motion's near part, which is exact only while that is zero. */
  private String late(String text) {
    return fault(
        text, LATE, List.of(ApproximateFunctions.PASS.name(), MergeMotionOffsets.PASS.name()));
  }

  /** Empty if there is none. */
  private String fault(String text, double time, List<String> skipped) {
    Program program = compile(text);
    Program baked = TextureBaker.IN_MEMORY.bake(program);
    try (Renderer reference = Engine.REFERENCE.open(baked, 1)) {
      KernelIr kernel =
          KernelPipeline.PICTURE.run(KernelIr.ofPicture(baked), new PassOptions(true, skipped));
      memoised += Walk.functions(kernel.roots()).isEmpty() ? 0 : 1;
      // The interpreter has no quads, so each derivative's operand is computed for both pixels.
      TileOutputs outputs = TileOutputs.of(new ProjectBuiltins(CANVAS).run(kernel.roots()));
      for (Shot shot : shots("graph", program)) {
        Frame frame =
            shot.frame().withSize(WIDTH, HEIGHT).withTime(time).withFallback(baked.defaults());
        float[] expected = new float[4 * WIDTH * HEIGHT];
        reference.draw(frame, expected);
        String fault = compare(outputs, asKernelSeesIt(frame, kernel), expected);
        if (!fault.isEmpty()) {
          return fault;
        }
      }
      return "";
    } catch (RuntimeException crash) {
      return crash.toString();
    }
  }

  private static Frame asKernelSeesIt(Frame frame, KernelIr kernel) {
    Clock clock =
        new Clock(kernel.program(), kernel.motions(), kernel.motionUniforms(), kernel.choices());
    boolean early = frame.time() < Clock.FLOAT_SECONDS;
    return frame
        .withTime(early ? frame.time() : 0)
        .with(ClockReading.at(clock, frame.settings(), early ? 0 : frame.time()));
  }

  private String compare(TileOutputs outputs, Frame frame, float[] expected) {
    int[] pixels = Interpreter.evaluate(outputs.pixel(), frame, 1);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
      if (!shows(Arrays.copyOfRange(pixels, 5 * pixel, 5 * pixel + 5), expected, pixel)) {
        return "pixel " + pixel + " differs";
      }
    }
    TileOutputs.Fill fill = outputs.fill();
    if (fill != null) {
      for (double[] tile : TILES) {
        if (!fillIsRight(fill.roots(), tile, frame, expected)) {
          return "a tile is filled with a colour that is not all of its pixels'";
        }
      }
    }
    return "";
  }

  private boolean fillIsRight(List<Value> roots, double[] tile, Frame frame, float[] expected) {
    Frame at = frame.with(frame.settings().with(DetectFlatTiles.TILE, Literal.of(Type.VEC4, tile)));
    int[] fill = Interpreter.evaluate(roots, at, 1);
    boolean flat = fill[5] != 0;
    flatTiles += flat ? 1 : 0;
    for (int y = (int) tile[1]; flat && y < tile[3]; y++) {
      for (int x = (int) tile[0]; x < tile[2]; x++) {
        if (!shows(fill, expected, y * WIDTH + x)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether four channels and their ARGB are a pixel's, but for the sign of zero. */
  private static boolean shows(int[] colour, float[] expected, int pixel) {
    int[] shifts = {16, 8, 0, 24};
    for (int channel = 0; channel < 4; channel++) {
      float wanted = expected[4 * pixel + channel] + 0f;
      int wantedByte = (int) (Math.clamp(wanted, 0f, 1f) * 255 + 0.5f);
      if (Float.compare(Float.intBitsToFloat(colour[channel]) + 0f, wanted) != 0
          || (colour[4] >> shifts[channel] & 0xff) != wantedByte) {
        return false;
      }
    }
    return true;
  }
}
