package dev.cloudloom.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that decides a bake's pixels, and no name or place. So it stays equal through any edit that
 * does not change them.
 *
 * @param steps a line for each value, which refers to others by number
 */
record Recipe(int width, int height, int depth, List<Object> steps) {
  /** For a value that reads no parameter but these images. */
  static Recipe of(int width, int height, int depth, Value value, Settings images) {
    Map<Object, Integer> numbers = new HashMap<>();
    List<Object> steps = new ArrayList<>();
    for (Value each : Walk.everything(List.of(value))) {
      List<Integer> operands = numbered(each.operands(), numbers);
      steps.add(List.of(number(each, numbers), each.type(), own(each, images, numbers), operands));
    }
    return new Recipe(width, height, depth, steps);
  }

  /** What a value is, apart from its type and its operands. */
  private static Object own(Value value, Settings images, Map<Object, Integer> numbers) {
    return switch (value.expr()) {
      case Expr.Constant _, Expr.Input _ -> value.expr();
      case Expr.Uniform(Parameter image) -> List.of(images.get(image), image.sampling());
      case Expr.Variable(Scope scope, int slot) ->
          List.of("variable", number(scope, numbers), slot);
      case Expr.Apply(Op op, List<Value> _) -> op;
      case Expr.Construct _ -> "construct";
      case Expr.Swizzle(Value _, List<Integer> components) -> components;
      case Expr.Element _ -> "element";
      case Expr.Loop loop -> List.of("loop", number(loop.scope(), numbers));
      case Expr.Call(Function function, List<Value> _) ->
          List.of("call", number(function.scope(), numbers), numbered(function.results(), numbers));
      case Expr.Result(Value _, int slot) -> slot;
    };
  }

  private static List<Integer> numbered(List<Value> values, Map<Object, Integer> numbers) {
    return values.stream().map(value -> number(value, numbers)).toList();
  }

  private static int number(Object thing, Map<Object, Integer> numbers) {
    numbers.putIfAbsent(thing, numbers.size());
    return requireNonNull(numbers.get(thing));
  }

  long pixels() {
    return (long) width * height * depth;
  }
}
