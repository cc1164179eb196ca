package dev.cloudloom.samples.speed;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.render.Bench;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.cpu.CpuRenderer;
import dev.cloudloom.samples.ports.Port;
import java.nio.file.Path;
import java.util.List;

/** The plain Java flavour against hand-written scalar ports, on one thread. */
final class PortTimes {
  private PortTimes() {}

  static void print() {
    Suite.header("Sample", "Scalar port, ms", "Plain kernel, ms", "Plain kernel");
    // One pixel for each art pixel, so that the kernel finds none to repeat.
    row("pixel_clouds", 256, 64);
    row("pixel_clouds", 1024, 256);
    row("volumetric_clouds", 256, 144);
  }

  private static void row(String sample, int width, int height) {
    Program program = Graphs.load(Path.of("samples", sample + ".cloud"));
    try (Renderer port = Port.of(sample);
        Renderer kernel = new CpuRenderer(program, Flavour.PLAIN, 1)) {
      double[] ms = Bench.compare(List.of(port, kernel), Frame.of(program).withSize(width, height));
      Suite.row(
          "`%s --size %sx%s`".formatted(sample, width, height),
          Suite.figure(ms[0]),
          Suite.figure(ms[1]),
          Suite.figure(ms[0] / ms[1]) + "×");
    }
  }
}
