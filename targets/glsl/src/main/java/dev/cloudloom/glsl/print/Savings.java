package dev.cloudloom.glsl.print;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.Cost;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Roughly what a pixel saves by being given a value: its cost and that of all that it reads. */
final class Savings {
  /** The least that is worth a vector's place among varyings or parameters. */
  private static final int WORTHWHILE = 10;

  private final Map<Value, Double> savings = new HashMap<>();

  Savings(List<Value> roots) {
    Cost cost = new Cost();
    for (Value value : Walk.everything(roots)) {
      savings.put(value, cost.of(value) + value.operands().stream().mapToDouble(this::of).sum());
    }
  }

  double of(Value value) {
    return requireNonNull(savings.get(value));
  }

  boolean isWorthwhile(Value value, int vectors) {
    return of(value) >= WORTHWHILE * vectors;
  }
}
