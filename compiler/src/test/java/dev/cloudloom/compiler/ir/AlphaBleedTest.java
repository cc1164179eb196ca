package dev.cloudloom.compiler.ir;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AlphaBleedTest {
  private static final int RED = 0xffff0000;
  private static final int BLUE = 0x800000ff;

  @Test
  void clearPixelsTakeTheNearestVisibleColourAndStayClear() {
    assertThat(AlphaBleed.apply(7, 1, new int[] {RED, 0, 0, 0, 0, BLUE, 0}))
        .containsExactly(RED, 0xff0000, 0xff0000, 0xff, 0xff, BLUE, 0xff);
    assertThat(AlphaBleed.apply(2, 2, new int[] {0xffffff, 0xffffff, 0xffffff, RED}))
        .containsExactly(0xff0000, 0xff0000, 0xff0000, RED);
  }

  @Test
  void aRepeatingTextureBleedsAcrossItsEdgesInAnyFormat() {
    var bytes = new Texture(5, 1, 1, new int[] {RED, 0, BLUE, 0, 0});
    for (ImageFormat format : ImageFormat.values()) {
      Texture image = bytes.convertedTo(format);
      assertThat(AlphaBleed.apply(image, true).rgba()).endsWith(1, 0, 0, 0);
      assertThat(AlphaBleed.apply(image, false).rgba()).endsWith(0, 0, 1, 0);
    }
  }

  @Test
  void aPictureThatAlreadyContinuesUnderItsClearPixelsIsLeftAlone() {
    int[] bled = {0xf00000, RED, BLUE, 0x0010f0};
    assertThat(AlphaBleed.apply(4, 1, bled)).isEqualTo(bled);
  }

  @Test
  void aBackdropIsReplacedEvenWhereItIsNearThePicturesColour() {
    assertThat(AlphaBleed.apply(3, 1, new int[] {0, 0xff202020, 0}))
        .containsExactly(0x202020, 0xff202020, 0x202020);
  }
}
