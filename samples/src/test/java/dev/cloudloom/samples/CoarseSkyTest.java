package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.engines.Agreement;
import dev.cloudloom.samples.engines.Host;
import dev.cloudloom.samples.engines.Hosts;
import dev.cloudloom.samples.engines.Shot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Godot's half- and quarter-resolution passes, on a sky smooth enough to lose nothing in them. */
class CoarseSkyTest {
  private static final List<Integer> DOWNSCALES = List.of(2, 4);

  /** Its red tells how many pixels were drawn. */
  private static Shot shot(int downscale, int pixelSize) {
    Program program =
        TestGraphs.compile(
            new Source(
                "coarse.cloud",
                """
                cloudloom 1
                graph coarse : sky {
                  state { downscale = %d }
                  output color = vec3(screen_pixel.x / %d * 0.004, direction.xy * 0.2) + 0.4
                }
                """
                    .formatted(downscale, pixelSize)));
    return Shot.of("downscale" + downscale, program, 96, 64);
  }

  @TestFactory
  Stream<DynamicTest> eachRendererThatHasThePassesStretchesThemOverTheScreen(@TempDir Path folder) {
    return Hosts.GODOT.stream().map(host -> dynamicTest(host.name(), () -> check(host, folder)));
  }

  private static void check(Host host, Path folder) throws Exception {
    host.require();
    List<Picture> drawn =
        host.draw(
            DOWNSCALES.stream().map(downscale -> shot(downscale, 1)).toList(),
            Files.createDirectory(folder.resolve(host.name())));
    for (int i = 0; i < drawn.size(); i++) {
      Shot expected = shot(1, host.name().endsWith("compatibility") ? 1 : DOWNSCALES.get(i));
      Picture reference = TestGraphs.reference(expected.program(), expected.frame());
      assertThat(Agreement.faults(reference, drawn.get(i), expected.regions())).isEmpty();
    }
  }
}
