package dev.cloudloom.samples.engines;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.samples.TestGraphs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A game gives a half-float texture to a shader that was compiled for an 8-bit one. */
class AssignedImageTest {
  /** For an 8-bit image, range analysis deletes this clamp. */
  private static Program withDefault(String file) {
    String graph =
        """
        cloudloom 2
        graph assigned : canvas {
          param image: texture2d = texture("%s")
          output color = vec4(clamp(texel(image, ivec2(pixel / 4)).rgb, 0, 1) / 2, 1)
        }
        """
            .formatted(file);
    return TestGraphs.compile(new Source("assigned.cloud", graph));
  }

  @TestFactory
  Stream<DynamicTest> aClampAfterReadingFourStillGivesOne() {
    Shot shot =
        Shot.of("assigned", withDefault("tiles.png"), 32, 32)
            .staged(new Staging.AssignedImage(withDefault("bright.hdr")));
    return new Matrix("assigned_image", List.of(shot)).on(Hosts.SCENES);
  }
}
