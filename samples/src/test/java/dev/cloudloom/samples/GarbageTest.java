package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.samples.engines.Garbage;
import dev.cloudloom.samples.engines.Shot;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Waiting for the JIT takes seconds for each sample, so {@code scripts/bench garbage} has the rest.
 */
class GarbageTest {
  @Test
  void aWarmVectorKernelAllocatesNothing(@TempDir Path folder) throws Exception {
    Shot shot = TestGraphs.shot("clouds", TestGraphs.sample("volumetric_clouds"));
    assertThat(Garbage.of(shot, Flavour.VECTOR, folder).bytes()).isZero();
  }
}
