package dev.cloudloom.compiler.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueMapTest {
  /** Two builders give the same numbers, so their values collide. */
  @Test
  void behavesAsALinkedHashMap() {
    List<Value> values = new ArrayList<>();
    for (Builder ir : List.of(new Builder(), new Builder())) {
      for (int i = 0; i < 500; i++) {
        values.add(ir.integer(i));
      }
    }
    Map<Value, Integer> map = new ValueMap<>();
    Map<Value, Integer> model = new LinkedHashMap<>();
    Random random = new Random(1);
    for (int i = 0; i < 1500; i++) {
      Value key = values.get(random.nextInt(values.size()));
      assertThat(map.containsKey(key)).isEqualTo(model.containsKey(key));
      assertThat(map.put(key, i)).isEqualTo(model.put(key, i));
    }
    assertThat(List.copyOf(map.entrySet())).isEqualTo(List.copyOf(model.entrySet()));
  }
}
