package dev.cloudloom.compiler.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.pass.Ir;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FingerprintTest {
  private static String of(String node, String bindings) {
    return Fingerprint.of(
        Ir.of("node f(a: float, b: float) -> float { return " + node + " }\n", bindings));
  }

  @Test
  void differsWhereverProgramsDo() {
    String loop =
        "l = repeat i in %s carry (a = uv.x, b = uv.y) { next a = %s next b = a } it = l.%s";
    assertThat(
            Stream.of(
                of("a - b", "it = f(uv.x, uv.y)"),
                of("b - a", "it = f(uv.x, uv.y)"),
                of("a + b", "it = f(uv.x, uv.y)"),
                of("a - b", "it = f(uv.y, uv.x)"),
                of("a - b", "it = f(pixel.x, uv.y)"),
                of("a - time", "it = f(uv.x, uv.y)"),
                of("a", "it = uv.x * 0.1"),
                of("a", "it = uv.x * 0.10000001"),
                of("a", "param p: float = 1 it = p"),
                of("a", "param q: float = 1 it = q"),
                of("a", loop.formatted(3, "a * b", "a")),
                of("a", loop.formatted(4, "a * b", "a")),
                of("a", loop.formatted(3, "b * b", "a")),
                of("a", loop.formatted(3, "a * b", "b"))))
        .doesNotHaveDuplicates();
  }

  @Test
  void ignoresTheNamesOfValues() {
    assertThat(of("a - b", "x = uv.x * 2 it = f(x, x)"))
        .isEqualTo(of("a - b", "y = uv.x * 2 it = f(y, y)"));
  }
}
