package dev.cloudloom.compiler.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A cache key: a text that two programs share only if they compute the same. Unlike {@link IrText},
 * it leaves out names and keeps everything else.
 */
public final class Fingerprint {
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final StringBuilder text = new StringBuilder();
  private final Uniforms uniforms;

  /**
   * Gives the text that identifies a parameter in the key. It is called once for each, in order.
   */
  public interface Uniforms {
    String describe(Parameter parameter);
  }

  private Fingerprint(Uniforms uniforms) {
    this.uniforms = uniforms;
  }

  public static String of(List<Value> roots) {
    return of(roots, Parameter::toString);
  }

  public static String of(List<Value> roots, Uniforms uniforms) {
    Fingerprint print = new Fingerprint(uniforms);
    for (Value value : Walk.everything(roots)) {
      print.line(
          print.number(value) + " " + value.type() + " " + print.head(value.expr()),
          value.operands());
    }
    for (Function function : Walk.functions(roots)) {
      print.line("function " + print.number(function.scope()), function.results());
    }
    print.line("roots", roots);
    return print.text.toString();
  }

  private String head(Expr expr) {
    return switch (expr) {
      case Expr.Constant(Literal literal) -> "constant " + literal;
      case Expr.Input(Builtin builtin) -> "input " + builtin;
      case Expr.Uniform(Parameter parameter) -> "uniform " + uniforms.describe(parameter);
      case Expr.Variable(Scope scope, int slot) -> "variable " + number(scope) + " " + slot;
      case Expr.Apply apply -> apply.op().name();
      case Expr.Construct _ -> "construct";
      case Expr.Swizzle swizzle -> "swizzle " + swizzle.components();
      case Expr.Element _ -> "element";
      case Expr.Loop loop ->
          "loop " + number(loop.scope()) + " " + loop.limit() + " " + loop.next().size();
      case Expr.Call call -> "call " + number(call.function().scope());
      case Expr.Result result -> "result " + result.slot();
    };
  }

  private void line(String head, List<Value> values) {
    text.append(head).append(':');
    values.forEach(value -> text.append(' ').append(number(value)));
    text.append('\n');
  }

  private int number(Object thing) {
    int next = numbers.size();
    return numbers.computeIfAbsent(thing, _ -> next);
  }
}
