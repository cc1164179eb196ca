package dev.cloudloom.kernel.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

final class CellBoxTest {
  /** Past the last packed lane, a vector holds whatever was in its slot before. */
  @Test
  void aStaleLaneThatIsNoWholeNumberDoesNotShiftTheCells() {
    float[] keys = {3, 3, 4, 4, 3, 4, 4, 2.5f};
    CellBox box = new CellBox(1);
    assertThat(box.surround(keys, new int[] {0}, keys.length)).isTrue();
    char[] cellOfLane = new char[keys.length];
    box.spread(new char[] {0, 1, 2, 3}, cellOfLane, keys.length);

    float[] found = new float[keys.length - 1];
    for (int lane = 0; lane < found.length; lane++) {
      found[lane] = box.cells[cellOfLane[lane]];
    }
    assertThat(found).isEqualTo(Arrays.copyOf(keys, found.length));
  }
}
