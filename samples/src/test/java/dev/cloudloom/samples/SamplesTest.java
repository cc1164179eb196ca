package dev.cloudloom.samples;

import dev.cloudloom.samples.engines.BaselineHost;
import dev.cloudloom.samples.engines.Host;
import dev.cloudloom.samples.engines.Hosts;
import dev.cloudloom.samples.engines.Matrix;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SamplesTest {
  @TestFactory
  Stream<DynamicTest> everySampleAndItsBaselineDrawTheReferencePicture() throws IOException {
    List<Host> hosts =
        Hosts.joined(Hosts.ALL, new BaselineHost(TestGraphs.SAMPLES.resolve("baselines")));
    return new Matrix("samples", TestGraphs.shotsIn(TestGraphs.SAMPLES)).on(hosts);
  }
}
