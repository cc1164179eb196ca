package dev.cloudloom.shader.pass;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Roughly what a pixel saves by being given a value: its cost and that of all that it reads. */
final class HoistSavings {
  /** The least that is worth a vector's place among varyings or parameters. */
  private static final int WORTHWHILE = 10;

  private final Map<Value, Double> savings;

  /** For a pixel that is given these others too. */
  HoistSavings(List<Value> roots, Set<Value> others) {
    savings = new ValueMap<>(Walk.everything(roots).size());
    CostModel cost = new CostModel();
    for (Value value : Walk.everything(roots)) {
      double saving = cost.of(value);
      for (Value operand : value.operands()) {
        saving += others.contains(operand) ? 0 : of(operand);
      }
      savings.put(value, saving);
    }
  }

  double of(Value value) {
    return requireNonNull(savings.get(value));
  }

  boolean isWorthwhile(Value value, int vectors) {
    return of(value) >= WORTHWHILE * vectors;
  }
}
