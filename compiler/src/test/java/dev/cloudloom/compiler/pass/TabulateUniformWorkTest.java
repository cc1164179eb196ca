package dev.cloudloom.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.loops.TabulateUniformWork;
import java.util.List;
import org.junit.jupiter.api.Test;

class TabulateUniformWorkTest {
  private static final String ORBIT = "vec2(sin(i + time), cos(i + time))";

  private static List<Value> circles(String centre, String exit) {
    return TestPipelines.forShaders(
        Ir.of(
            """
            param n: int = 5 in 1..12
            l = repeat i in n carry (near = 9.0) {
              centre = %s
              radius = exp(sin(i * 3))
              next near = min(near, length(uv - centre) - radius + uv.x * (radius * 2))
              %s
            }
            it = l.near
            """
                .formatted(centre, exit)));
  }

  private static List<Expr.Loop> loops(List<Value> roots, int slots) {
    return Walk.values(TabulateUniformWork.within(roots, Rates.of(roots), slots)).stream()
        .map(Value::expr)
        .filter(Expr.Loop.class::isInstance)
        .map(Expr.Loop.class::cast)
        .toList();
  }

  private static boolean takesSines(Expr.Loop loop) {
    return Walk.inside(loop.scope(), loop.body()).stream().anyMatch(value -> value.is(Op.SIN));
  }

  @Test
  void uniformWorkMovesToOnePackedTableWithoutWhatFollowsCheaply() {
    List<Expr.Loop> loops = loops(circles(ORBIT, ""), 12);
    assertThat(loops).extracting(TabulateUniformWorkTest::takesSines).containsExactly(true, false);
    assertThat(loops.getFirst().collected()).extracting(Value::type).containsExactly(Type.VEC3);
  }

  @Test
  void iterationsThatDoNotFitRunInASecondLoop() {
    List<Expr.Loop> loops = loops(circles(ORBIT, ""), 4);
    assertThat(loops).extracting(Expr.Loop::limit).containsExactly(4, 4, 8);
    assertThat(loops)
        .extracting(TabulateUniformWorkTest::takesSines)
        .containsExactly(true, false, true);
  }

  @Test
  void aTableThatCannotHoldEveryIterationOfACountThatVariesStaysShort() {
    assertThat(loops(circles(ORBIT, ""), 11))
        .extracting(Expr.Loop::limit)
        .containsExactly(10, 10, 2);
  }

  @Test
  void aLoopThatLeavesEarlyIsNeverSplit() {
    assertThat(loops(circles(ORBIT, "until near < 0"), 4)).hasSize(1);
    assertThat(loops(circles(ORBIT, "until near < 0"), 12)).hasSize(2);
  }

  @Test
  void workThatDependsOnThePixelStaysInTheLoop() {
    List<Expr.Loop> loops = loops(circles("sin(uv + i)", ""), 12);
    assertThat(loops.getFirst().collected()).extracting(Value::type).containsExactly(Type.FLOAT);
    assertThat(takesSines(loops.getLast())).isTrue();
  }
}
