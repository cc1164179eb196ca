package dev.cloudloom.compiler.ir;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The IR as text, for tests and for people: functions, then the roots, one value a line. */
public final class IrText {
  private final Map<Object, String> labels = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final StringBuilder text = new StringBuilder();
  private int unnamed;

  private IrText() {}

  public static String of(List<Value> roots) {
    IrText printer = new IrText();
    for (Function function : Walk.functions(roots)) {
      printer.text.append("function ").append(printer.label(function, function.name()));
      printer.text.append('(').append(printer.list(function.parameters())).append(")\n");
      printer.body(function.results(), "  ");
    }
    printer.body(roots, "");
    return printer.text.toString();
  }

  private void body(List<Value> results, String indent) {
    for (Value value : Walk.values(results)) {
      if (!value.isLeaf()) {
        String expr = expr(value.expr());
        text.append(indent).append(reference(value)).append(" = ").append(expr).append('\n');
      }
    }
    text.append(indent).append("return ").append(list(results)).append('\n');
  }

  private String expr(Expr expr) {
    return switch (expr) {
      case Expr.Constant(Literal literal) -> literal.toString();
      case Expr.Input(Builtin builtin) -> builtin.word();
      case Expr.Uniform(Parameter parameter) -> "$" + parameter.name();
      case Expr.Variable(Scope scope, int slot) -> reference(scope.variables().get(slot));
      case Expr.Apply(Op op, List<Value> operands) -> op.word() + "(" + list(operands) + ")";
      case Expr.Construct(Type type, List<Value> parts) -> type + "(" + list(parts) + ")";
      case Expr.Swizzle(Value vector, List<Integer> order) ->
          reference(vector)
              + order.stream().map(i -> "xyzw".substring(i, i + 1)).collect(joining("", ".", ""));
      case Expr.Element(Value whole, Value index) ->
          reference(whole) + "[" + reference(index) + "]";
      case Expr.Loop loop ->
          "repeat %s in %s limit %s carry (%s) = (%s) next (%s)"
                  .formatted(
                      reference(loop.counter()),
                      reference(loop.count()),
                      loop.limit(),
                      list(loop.carried()),
                      list(loop.initial()),
                      list(loop.next()))
              + (loop.collected().isEmpty() ? "" : " collect (" + list(loop.collected()) + ")")
              + (loop.leavesEarly() ? " until " + reference(loop.until()) : "");
      case Expr.Call(Function function, List<Value> arguments) ->
          "call " + label(function, function.name()) + "(" + list(arguments) + ")";
      case Expr.Result(Value tuple, int slot) -> reference(tuple) + "#" + slot;
    };
  }

  private String list(List<Value> values) {
    return values.stream().map(this::reference).collect(joining(", "));
  }

  private String reference(Value value) {
    String name = value.name();
    if (name != null) {
      return label(value, name);
    }
    return value.isLeaf()
        ? expr(value.expr())
        : labels.computeIfAbsent(value, _ -> "%" + unnamed++);
  }

  private String label(Object owner, String name) {
    return labels.computeIfAbsent(owner, _ -> taken.add(name) ? name : name + "%" + unnamed++);
  }
}
