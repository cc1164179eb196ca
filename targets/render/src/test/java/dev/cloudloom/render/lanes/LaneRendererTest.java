package dev.cloudloom.render.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.nodes.StandardLibrary;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LaneRendererTest {
  private static final Compiler COMPILER = new Compiler(new StandardLibrary(), new AssetFiles());

  static Stream<Path> samples() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("../../samples"))) {
      return files.filter(file -> file.toString().endsWith(".cloud")).sorted().toList().stream();
    }
  }

  /**
   * One renderer draws two frames, of which the first is more than one batch and ends within one.
   */
  private static void assertAsReference(Program program) {
    try (Renderer lanes = new LaneRenderer(program);
        Renderer reference = Engine.REFERENCE.open(program, 1)) {
      for (Frame frame :
          List.of(
              Frame.of(program).withSize(22, 12), Frame.of(program).withSize(5, 3).withTime(7))) {
        assertThat(lanes.draw(frame).argb()).isEqualTo(reference.draw(frame).argb());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void itDrawsEachSampleAsTheReferenceDoes(Path sample) {
    assertAsReference(COMPILER.compile(sample, Overrides.NONE));
  }

  @Test
  void theLongestChainIsDrawnAndAnEndlessLoopIsGivenUp() {
    String chain =
        IntStream.rangeClosed(1, 10_000)
            .mapToObj(i -> "n" + i + " = 1 - n" + (i - 1))
            .collect(Collectors.joining("\n"));
    Program program = compile("n0 = uv.x\n" + chain + " output color = n10000");
    assertThat(new LaneRenderer(program).draw(Frame.of(program).withSize(2, 1)).argb())
        .containsExactly(0xff404040, 0xffbfbfbf);

    Program endless =
        compile(
            "output color = repeat i in 99999 carry (a = uv.x) { next a = repeat j in 99999 carry (b = a) { next b = 1 - b } }");
    assertThatThrownBy(() -> new LaneRenderer(endless).draw(Frame.of(endless).withSize(1, 1)))
        .isInstanceOf(LaneRenderer.TooMuchWork.class);
  }

  private static Program compile(String members) {
    return COMPILER.compile(
        new Source("test.cloud", "cloudloom 1 graph test : canvas {" + members + "}"),
        Path.of(""),
        Overrides.NONE);
  }

  @Test
  void lanesLeaveLoopsAndIndexArraysEachForItself() {
    String text =
        """
        x = int(pixel.x)
          swapped = repeat i in x - 3 limit 12 carry (a = 0.1, b = uv.y) {
            next a = b
            next b = fract(a + b + i * 0.07 + time)
            until a > 0.8
          }
          output color = vec4(swapped.a, swapped.b, [0.2, uv.x, 0.9][x % 3], float((-x >> 1) & 7) / 7)
        """;
    assertAsReference(compile(text));
  }
}
