package dev.cloudloom.samples;

import dev.cloudloom.samples.engines.BaselineHost;
import dev.cloudloom.samples.engines.Host;
import dev.cloudloom.samples.engines.Hosts;
import dev.cloudloom.samples.engines.Matrix;
import dev.cloudloom.samples.engines.PortHost;
import dev.cloudloom.samples.ports.Port;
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
    Matrix matrix = new Matrix("samples", TestGraphs.shotsIn(TestGraphs.SAMPLES));
    DynamicTest ports =
        matrix.on(new PortHost(), shot -> Port.SAMPLES.contains(shot.program().name()));
    return Stream.concat(matrix.on(hosts), Stream.of(ports));
  }
}
