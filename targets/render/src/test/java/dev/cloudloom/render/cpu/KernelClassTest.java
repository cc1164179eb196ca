package dev.cloudloom.render.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The generated class, as a game uses it. */
final class KernelClassTest {
  static final Program BUSY =
      Kernels.canvas(
          """
          param sheet: palette = palette([#123, #f00, #0f08])
          r = repeat i in 12 carry (sum = 0.0) {
            next sum = sum + value_noise(uv + uv.yx * i, scale: 3)
            until sum > 2 + uv.x
          }
          glow = r.sum > 2.3 ? pow(gradient_noise_3d(vec3(uv, r.sum)), 2.2) + sin(r.sum) : value_noise()
          output color = sample(sheet, vec2(glow)) + vec4(uv * 1.4 - 0.2, glow, 0)
          """);

  @ParameterizedTest
  @EnumSource
  void aRectangleIsThatPartOfTheFrameAtAnyThreadCount(Flavour flavour) {
    int width = 70;
    int height = 37;
    int[] whole = new int[width * height];
    float[] floats = new float[4 * whole.length];
    try (LoadedKernel one = Kernels.load(BUSY, flavour, 1);
        LoadedKernel three = Kernels.load(BUSY, flavour, 3)) {
      one.call("render", width, height, 0f, whole);
      three.call("render", width, height, 0f, floats);
      for (int i = 0; i < floats.length; i++) {
        int shift = new int[] {16, 8, 0, 24}[i % 4];
        assertThat((whole[i / 4] >> shift) & 255)
            .isEqualTo(Math.round(Math.clamp(floats[i], 0, 1) * 255));
      }

      // 21 by 19 from (5, 7), upside down, in rows of 25 with a margin all round.
      int[] expected = new int[25 * 21];
      Arrays.fill(expected, 42);
      int[] part = expected.clone();
      for (int y = 0; y < 19; y++) {
        System.arraycopy(whole, (7 + y) * width + 5, expected, (19 - y) * 25 + 2, 21);
      }
      three.call("render", width, height, 0f, 5, 7, 21, 19, part, 19 * 25 + 2, -25);
      three.call("render", width, height, 0f, 5, 7, 0, 19, part, 0, 0);
      assertThat(part).isEqualTo(expected);

      for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
        ByteBuffer bytes = ByteBuffer.allocateDirect(3 + floats.length).order(order).position(3);
        three.call("render", width, height, 0f, bytes);
        for (int argb : whole) {
          for (int shift : new int[] {16, 8, 0, 24}) {
            assertThat(bytes.get()).isEqualTo((byte) (argb >> shift));
          }
        }
        assertThatThrownBy(() -> three.call("render", 1, 1, 0f, bytes))
            .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> three.call("render", 1, 1, 0f, bytes.clear().asReadOnlyBuffer()))
            .isInstanceOf(ReadOnlyBufferException.class);
      }

      assertThatThrownBy(() -> three.call("render", width, height, 0f, new int[whole.length - 1]))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> three.call("render", 8, 8, 0f, 4, 0, 5, 1, part, 0, 8))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> three.call("render", 8, 8, 0f, 0, 0, 8, 2, part, 0, 7))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {256, 512})
  void widerVectorsDrawTheSameBits(int bits) {
    try (LoadedKernel wide = Kernels.loadForX86(BUSY, bits);
        LoadedKernel plain = Kernels.load(BUSY, Flavour.PLAIN, 1)) {
      Frame frame = Frame.of(BUSY).withSize(45, 21);
      assertThat(Kernels.rgba(wide, frame)).isEqualTo(Kernels.rgba(plain, frame));
      int[] expected = new int[45 * 21];
      int[] found = expected.clone();
      plain.call("render", 45, 21, 0f, expected);
      wide.call("render", 45, 21, 0f, found);
      assertThat(found).isEqualTo(expected);
    }
  }

  @Test
  void settersPresetsAndResetChangeThePicture() {
    Program program =
        Kernels.canvas(
            """
            param level: float = 0.2 in 0..1
            param steps: uvec2 = uvec2(1u, 2u) in 1..9
            param lit: bool = false
            param tint: color = #00000080
            output color = vec4(level, float(steps.y) / 255, lit ? 1 : 0, tint.a)
            preset bright { level = 1 }
            """);
    try (LoadedKernel kernel = Kernels.load(program, Flavour.PLAIN, 1)) {
      assertThat(pixel(kernel)).isEqualTo(0x80330200);
      kernel.call("setSteps", 3, 9);
      kernel.call("setLit", true);
      kernel.call("setTint", 0f, 0f, 0f, 1f);
      assertThatThrownBy(() -> kernel.call("setLevel", 1.5f))
          .hasMessageContaining("level must be in");
      assertThatThrownBy(() -> kernel.call("setLevel", Float.NaN)).hasMessageContaining("NaN");
      assertThatThrownBy(() -> kernel.call("setSteps", 1, -1)).hasMessageContaining("steps");
      assertThat(pixel(kernel)).isEqualTo(0xff3309ff);
      kernel.call("presetBright");
      assertThat(pixel(kernel)).isEqualTo(0x80ff0200);
      kernel.call("reset");
      assertThat(pixel(kernel)).isEqualTo(0x80330200);
    }
  }

  private static int pixel(LoadedKernel kernel) {
    int[] argb = new int[1];
    kernel.call("render", 1, 1, 0f, argb);
    return argb[0];
  }

  @ParameterizedTest
  @EnumSource
  void anyNameAndCommentWorksAndImagesAreEmbedded(Flavour flavour) {
    Program program =
        Kernels.file(
            """
            /// Ends */ here \\u000a {@link X} <b> $L größe
            graph class : canvas {
              /// */ @param \\u002a/
              param float: float = 0.25
              param größe: float = 0.5
              param floats: vec2 = vec2(1, 0.5)
              param i: int = 1
              param count: float = 1
              param target: float = 1
              param sprite_tint: color = #f80
              ints = uv.x * größe  Math = floor(ints * 9 + uv.y)  F = Math * floats.y  shade = F * i
              output color = vec4(shade * count * target, float, blue_noise(), sprite_tint.g)
              preset reset { float = 1 }
            }
            """);
    assertThat(JavaTarget.generate(program, flavour).text()).isASCII();
    int[] argb = new int[70 * 3];
    try (LoadedKernel kernel = Kernels.load(program, flavour, 1);
        Renderer reference = Engine.REFERENCE.open(program, 1)) {
      kernel.call("render", 70, 3, 0f, argb);
      assertThat(argb).isEqualTo(reference.draw(Frame.of(program).withSize(70, 3)).argb());
    }
  }

  @Test
  void closingEndsTheThreads() throws InterruptedException {
    Set<Thread> helpers;
    try (LoadedKernel kernel = Kernels.load(Kernels.canvas("output color = 1"), Flavour.PLAIN, 3)) {
      helpers = helpers();
      assertThat(helpers).hasSizeGreaterThanOrEqualTo(2);
      kernel.call("close");
      assertThat(pixel(kernel)).isEqualTo(-1);
    }
    for (Thread helper : helpers) {
      assertThat(helper.join(Duration.ofMinutes(1))).isTrue();
    }
  }

  @Test
  void theCallersExecutorHelpsButIsNeverWaitedFor() throws Exception {
    try (LoadedKernel alone = Kernels.load(BUSY, Flavour.PLAIN, 1);
        ExecutorService pool = Executors.newFixedThreadPool(2)) {
      Class<?> type = alone.instance().getClass();
      Constructor<?> create = type.getConstructor(Executor.class, int.class);
      Method render = type.getMethod("render", int.class, int.class, float.class, int[].class);
      int[] expected = new int[200 * 50];
      int[] found = expected.clone();
      render.invoke(alone.instance(), 200, 50, 0f, expected);
      List<Runnable> stalled = new ArrayList<>();
      List<Boolean> drawnByTask = new ArrayList<>();
      Executor direct =
          task -> {
            task.run();
            drawnByTask.add(Arrays.equals(found, expected));
          };
      Executor refusing =
          _ -> {
            throw new RejectedExecutionException();
          };
      Set<Thread> before = helpers();
      for (Executor executor : List.of(pool, direct, stalled::add, refusing)) {
        Object kernel = create.newInstance(executor, 3);
        for (int frame = 0; frame < 3; frame++) {
          Arrays.fill(found, 0);
          render.invoke(kernel, 200, 50, 0f, found);
          assertThat(found).isEqualTo(expected);
        }
      }
      assertThat(helpers()).allMatch(before::contains);
      assertThat(drawnByTask).hasSize(6).containsOnly(true);
      assertThat(stalled).as("one task a helper, however many frames").hasSize(2);
      Arrays.fill(found, 0);
      stalled.forEach(Runnable::run);
      assertThat(found).as("after tasks that came too late").containsOnly(0);
    }
  }

  static Set<Thread> helpers() {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeIf(thread -> !thread.getName().startsWith("cloudloom-kernel"));
    return threads;
  }
}
