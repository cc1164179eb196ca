package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.samples.engines.Garbage;
import dev.cloudloom.samples.engines.Shot;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Waiting for the JIT takes seconds for each sample, so {@code scripts/bench garbage} has the rest.
 */
class GarbageTest {
  @ParameterizedTest
  @ValueSource(strings = {"pixel_clouds", "cloud_shadow"})
  void aWarmVectorKernelAllocatesNothing(String sample, @TempDir Path folder) throws Exception {
    Shot shot = TestGraphs.shot(sample, TestGraphs.sample(sample));
    assertThat(Garbage.of(shot, Flavour.VECTOR, folder).bytes()).isZero();
  }
}
