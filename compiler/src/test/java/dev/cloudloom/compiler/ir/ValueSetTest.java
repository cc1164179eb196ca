package dev.cloudloom.compiler.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ValueSetTest {
  @Test
  void agreesWithAHashSetOnValuesOfSeveralBuilders() {
    List<Value> values = new ArrayList<>();
    for (Builder ir : List.of(new Builder(), new Builder(), new Builder())) {
      for (int i = 0; i < 3000; i++) {
        values.add(ir.integer(i));
      }
    }
    ValueSet set = new ValueSet();
    Set<Value> expected = new HashSet<>();
    Random random = new Random(1);
    for (int i = 0; i < 10_000; i++) {
      Value value = values.get(random.nextInt(values.size()));
      assertThat(set.contains(value)).isEqualTo(expected.contains(value));
      assertThat(set.add(value)).isEqualTo(expected.add(value));
    }
  }
}
