package dev.cloudloom.compiler.emit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NamesTest {
  @Test
  void anyTextBecomesAnIdentifier() {
    assertThat(
            Stream.of("cover", "größe", "a__b", "_x_", "gl_x", "gl", "2d", "雲", "", "a */ b")
                .map(Names::legal))
        .containsExactly(
            "cover", "grosse", "a_b", "x", "vgl_x", "vgl", "v2d", "u96f2", "value", "a_b");
  }

  @Test
  void reservedAndTakenNamesAreNumbered() {
    Names names = new Names(Set.of("float")::contains);
    assertThat(Stream.of("float", "x_2", "x", "x", "float").map(names::fresh))
        .containsExactly("float_2", "x_2", "x", "x_3", "float_3");
  }

  @Test
  void nestedScopesAvoidOuterNamesButNotEachOthers() {
    Names outer = new Names(_ -> false);
    outer.fresh("speed");
    assertThat(outer.nested().fresh("speed")).isEqualTo("speed_2");
    assertThat(outer.nested().fresh("speed", "")).isEqualTo("speed2");
    assertThat(outer.isFree("speed_2")).isTrue();
    assertThat(outer.isFree("speed")).isFalse();
  }

  @Test
  void casesJoinWords() {
    assertThat(Names.pascal("pixel_clouds")).isEqualTo("PixelClouds");
    assertThat(Names.camel("pixel_clouds")).isEqualTo("pixelClouds");
    assertThat(Names.constant("pixel_clouds")).isEqualTo("PIXEL_CLOUDS");
  }
}
