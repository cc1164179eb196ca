package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.engines.Shot.Region;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgreementTest {
  private static final Region WHOLE = new Region("whole", 0, 0, 40, 25);

  @ParameterizedTest
  @ValueSource(ints = {0, 8, 16, 24})
  void everyChannelMayBeTwoOutButNotThree(int shift) {
    assertThat(faults(painted(1000, 2 << shift), WHOLE)).isEmpty();
    assertThat(faults(painted(1000, 3 << shift), WHOLE)).hasSize(1);
  }

  @Test
  void fivePixelsInAThousandMayBeWrong() {
    assertThat(faults(painted(5, -1), WHOLE)).isEmpty();
    assertThat(faults(painted(6, -1), WHOLE))
        .containsExactly(
            "whole: 99.40% of pixels agree; at (0, 0) ARGB ffffffff should be 00000000");
  }

  @Test
  void aSmallRegionIsJudgedByItself() {
    assertThat(faults(painted(5, -1), new Region("top", 4, 0, 10, 10))).hasSize(1);
    assertThat(faults(painted(5, -1), new Region("beside", 5, 0, 10, 10))).isEmpty();
  }

  @Test
  void aPictureIsFlatUntilATwentiethOfItStandsOut() {
    assertThat(Agreement.isFlat(painted(49, -1), WHOLE)).isTrue();
    assertThat(Agreement.isFlat(painted(400, 2), WHOLE)).isTrue();
    assertThat(Agreement.isFlat(painted(51, -1), WHOLE)).isFalse();
  }

  private static List<String> faults(Picture actual, Region region) {
    return Agreement.faults(painted(0, 0), actual, List.of(region));
  }

  private static Picture painted(int pixels, int argb) {
    Picture picture = new Picture(WHOLE.width(), WHOLE.height());
    Arrays.fill(picture.argb(), 0, pixels, argb);
    return picture;
  }
}
