package dev.cloudloom.javagen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Scalar;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class JavaTextTest {
  @Test
  void aCommentCannotEndItselfOrBecomeMarkup() {
    assertThat(JavaText.javadoc(" a/b */ \\u000a <i> @see $L é ").toString())
        .isEqualTo("a/b *&#47; &#92;u000a &#60;i&#62; &#64;see $L &#233;\n");
  }

  @Test
  void namesAvoidJavasWordsAndEachOther() {
    Names names = JavaText.names(Set.of("floats"));
    assertThat(
            Stream.of("class", "floats", "sun_x", "sunX", "wait")
                .map(n -> JavaText.fresh(names, n)))
        .containsExactly("class2", "floats2", "sunX", "sunX2", "wait2");
  }

  @Test
  void literalsAreShortAndExact() {
    assertThat(
            Stream.of(1f, -0f, 0.1f, 1e-30f, 1.05e7f, Float.NEGATIVE_INFINITY)
                .map(number -> JavaText.literal(Scalar.FLOAT, Float.floatToRawIntBits(number))))
        .containsExactly("1f", "-0f", "0.1f", "1e-30f", "1.05e7f", "Float.NEGATIVE_INFINITY");
    assertThat(JavaText.literal(Scalar.UINT, -2)).isEqualTo("0xfffffffe");
    assertThat(JavaText.literal(Scalar.INT, -2)).isEqualTo("-2");
  }
}
