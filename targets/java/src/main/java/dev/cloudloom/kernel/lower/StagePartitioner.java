package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cuts straight-line work into stages, each short enough for the JIT and the processor. */
final class StagePartitioner {
  /**
   * The most Vector API calls in a stage, besides its loads and stores. C2 takes more than linear
   * time over a method, and boxes vectors once it has too many nodes.
   */
  private static final int MOST_CALLS = 96;

  /**
   * The most cycles from a hot stage's inputs to an output. A processor keeps its vector units busy
   * by starting on the next lanes early, but can look only so far ahead.
   */
  private static final int LONGEST_CHAIN = 26;

  private final List<Value> values;
  private final int longestChain;
  private final Map<Value, Integer> lastRead = new HashMap<>();

  private StagePartitioner(List<Value> values, int longestChain) {
    this.values = values;
    this.longestChain = longestChain;
    for (int i = 0; i < values.size(); i++) {
      for (Value operand : values.get(i).operands()) {
        lastRead.put(operand, i);
      }
    }
  }

  /**
   * The values in order, in at least one piece.
   *
   * @param hot whether they are computed often enough to be worth more, shorter stages
   */
  static List<List<Value>> of(List<Value> values, boolean hot) {
    StagePartitioner cuts = new StagePartitioner(values, hot ? LONGEST_CHAIN : Integer.MAX_VALUE);
    List<List<Value>> pieces = new ArrayList<>();
    int start = 0;
    do {
      int end = cuts.end(start);
      pieces.add(values.subList(start, end));
      start = end;
    } while (start < values.size());
    return pieces;
  }

  /** In the later half of what would fit, the place that the fewest values are read across. */
  private int end(int start) {
    Map<Value, Integer> ready = new HashMap<>();
    Map<Integer, Integer> ending = new HashMap<>();
    int best = start + 1;
    int fewest = Integer.MAX_VALUE;
    int crossing = 0;
    int calls = 0;
    int chain = 0;
    for (int i = start; i < values.size(); i++) {
      Value value = values.get(i);
      int waits = value.operands().stream().mapToInt(v -> ready.getOrDefault(v, 0)).max().orElse(0);
      ready.put(value, waits + CostModel.latency(value));
      chain = Math.max(chain, waits + CostModel.latency(value));
      calls += Math.max(1, CostModel.vectorCalls(value));
      if (calls > MOST_CALLS || chain > longestChain) {
        return best;
      }
      int last = lastRead.getOrDefault(value, i);
      if (last > i) {
        crossing++;
        ending.merge(last, 1, Integer::sum);
      }
      crossing -= ending.getOrDefault(i, 0);
      if (calls < MOST_CALLS / 2 && chain < longestChain / 2) {
        best = i + 1;
      } else if (crossing <= fewest) {
        fewest = crossing;
        best = i + 1;
      }
    }
    return values.size();
  }
}
