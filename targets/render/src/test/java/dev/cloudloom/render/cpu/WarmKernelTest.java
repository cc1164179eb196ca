package dev.cloudloom.render.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.cloudloom.kernel.Flavour;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * This runs first. Other tests imitate vectors that this processor may lack, and once the JIT has
 * seen those it may box the real ones too.
 */
@Order(0)
final class WarmKernelTest {
  /** A stage that C2 cannot keep in registers allocates for ever, so this waits in vain. */
  @ParameterizedTest
  @EnumSource
  void aWarmKernelRunsItsOwnLoopsAndAllocatesNothingOnAnyThread(Flavour flavour) throws Throwable {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (LoadedKernel kernel = Kernels.load(KernelClassTest.BUSY, flavour, 2)) {
      MethodType type =
          MethodType.methodType(void.class, int.class, int.class, float.class, int[].class);
      MethodHandle render = MethodHandles.publicLookup().bind(kernel.instance(), "render", type);
      long[] others = KernelClassTest.helpers().stream().mapToLong(Thread::threadId).toArray();
      MethodHandle renderBytes =
          MethodHandles.publicLookup()
              .bind(kernel.instance(), "render", type.changeParameterType(3, ByteBuffer.class));
      int[] argb = new int[160 * 64];
      ByteBuffer bytes = ByteBuffer.allocateDirect(4 * argb.length);
      Instant deadline = Instant.now().plus(Duration.ofMinutes(5));
      Optional<Tiers> tiers = Tiers.of(kernel);
      tiers.ifPresent(Tiers::leaveToTheJit);
      long interpreted;
      long allocated;
      do {
        allocated = -LongStream.of(threads.getThreadAllocatedBytes(others)).sum();
        allocated -= threads.getCurrentThreadAllocatedBytes();
        for (int frame = 0; frame < 5; frame++) {
          render.invokeExact(160, 64, (float) frame, argb);
          renderBytes.invokeExact(160, 64, (float) frame, bytes);
        }
        allocated += threads.getCurrentThreadAllocatedBytes();
        allocated += LongStream.of(threads.getThreadAllocatedBytes(others)).sum();
        interpreted = tiers.map(Tiers::interpretedStages).orElse(0L);
      } while (allocated + interpreted > 0 && Instant.now().isBefore(deadline));
      assertThat(interpreted).as("stages that are still interpreted").isZero();
      assertThat(allocated).isZero();
    }
  }
}
