package dev.cloudloom.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Clouds;
import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Tries a pass on random canvas graphs that call some nodes, at one size. */
record RandomTrial(String nodes, Function<Random, String> bindings, int width, int height) {
  /**
   * Requires that the pass keeps every bit, and says how many of the programs it changed.
   *
   * @param earlier the passes that it follows
   */
  int changed(int seeds, UnaryOperator<List<Value>> earlier, UnaryOperator<List<Value>> pass) {
    int changed = 0;
    for (int seed = 0; seed < seeds; seed++) {
      String text = bindings.apply(new Random(seed));
      Program program = Clouds.compile(nodes + Clouds.canvas(text));
      Frame frame = Frame.of(program).withSize(width, height);
      List<Value> plain = List.of(ProjectBuiltins.of(program));
      List<Value> before = earlier.apply(plain);
      List<Value> after = pass.apply(before);
      Validator.check(after);
      changed += after.equals(before) ? 0 : 1;
      assertThat(SharedPipelinesTest.bits(after, frame))
          .as(text)
          .isEqualTo(SharedPipelinesTest.bits(plain, frame));
    }
    return changed;
  }

  static String any(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
