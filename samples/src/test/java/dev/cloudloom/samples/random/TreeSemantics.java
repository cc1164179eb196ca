package dev.cloudloom.samples.random;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.shader.tree.ShaderDefinition;
import dev.cloudloom.shader.tree.ShaderDefinition.ShaderFunction;
import dev.cloudloom.shader.tree.ShaderExpression;
import dev.cloudloom.shader.tree.ShaderExpression.Global;
import dev.cloudloom.shader.tree.ShaderExpression.Local;
import dev.cloudloom.shader.tree.ShaderStatement;
import dev.cloudloom.shader.tree.ShaderTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a statement tree computes, as IR for the reference interpreter. It executes the statements
 * in order on symbolic values, as a GPU would on numbers: the vertex stage, then the fragment
 * stage.
 */
final class TreeSemantics {
  /** What a variable holds before it is assigned, so that reading it too early shows. */
  private static final int UNSET = 77;

  private static final int MOST_ITERATIONS = 1 << 20;
  private static final Local RETURNED = new Local("return", Type.FLOAT);

  private final Builder ir = new Builder();
  private final boolean yUp;
  private final Map<String, ShaderFunction> functions = new HashMap<>();

  /** What each variable and varying holds at this point. */
  private Map<ShaderExpression, Value> state = new LinkedHashMap<>();

  private Value discards = ir.bool(false);
  private Value breaks = ir.bool(false);

  private TreeSemantics(boolean yUp) {
    this.yUp = yUp;
  }

  /** The colour, and whether to discard. */
  static List<Value> of(ShaderTree tree, boolean yUp) {
    TreeSemantics gpu = new TreeSemantics(yUp);
    tree.definitions().forEach(gpu::define);
    tree.vertex().forEach(gpu::execute);
    gpu.state.keySet().removeIf(Local.class::isInstance);
    tree.fragment().forEach(gpu::execute);
    return List.of(gpu.value(tree.color()), gpu.discards);
  }

  private void define(ShaderDefinition definition) {
    switch (definition) {
      case ShaderDefinition.FlatVarying(String name, Type type, _) ->
          state.put(new Global(name, type), ir.constant(type, UNSET));
      case ShaderDefinition.ConstantArray(String name, var elements) ->
          state.put(new Global(name, elements.type()), ir.constant(elements));
      case ShaderFunction function -> functions.put(function.name(), function);
    }
  }

  private void execute(ShaderStatement statement) {
    switch (statement) {
      case ShaderStatement.Declare(Local variable, var initial) ->
          state.put(
              variable, initial == null ? ir.constant(variable.type(), UNSET) : value(initial));
      case ShaderStatement.Assign(var target, var source) -> assign(target, value(source));
      case ShaderStatement.Invoke(String name, var arguments, List<Local> outputs) -> {
        ShaderFunction function = requireNonNull(functions.get(name));
        Map<ShaderExpression, Value> after = call(function, values(arguments));
        for (int i = 0; i < outputs.size(); i++) {
          assign(outputs.get(i), requireNonNull(after.get(function.outputs().get(i))));
        }
      }
      case ShaderStatement.If(var condition, var whenTrue, var whenFalse) -> {
        Value test = value(condition);
        Map<ShaderExpression, Value> yes = after(whenTrue);
        Map<ShaderExpression, Value> no = after(whenFalse);
        state.replaceAll(
            (v, _) -> choose(test, requireNonNull(yes.get(v)), requireNonNull(no.get(v))));
      }
      case ShaderStatement.For(Local counter, var count, var body) ->
          loop(counter, count, body, ir.apply(Op.LESS, ir.integer(0), value(count)));
      case ShaderStatement.DoWhile(Local counter, var count, var body) ->
          loop(counter, count, body, ir.bool(true));
      case ShaderStatement.BreakIf(var condition) -> breaks = value(condition);
      case ShaderStatement.DiscardIf(var condition) -> discards = value(condition);
      case ShaderStatement.Return(var result) -> state.put(RETURNED, value(result));
    }
  }

  /** The state after a block, which leaves the present one as it is. */
  private Map<ShaderExpression, Value> after(List<ShaderStatement> block) {
    Map<ShaderExpression, Value> before = state;
    state = new LinkedHashMap<>(before);
    block.forEach(this::execute);
    Map<ShaderExpression, Value> after = state;
    state = before;
    return after;
  }

  private Map<ShaderExpression, Value> call(ShaderFunction function, List<Value> arguments) {
    Map<ShaderExpression, Value> caller = state;
    state = new LinkedHashMap<>(caller);
    state.keySet().removeIf(Local.class::isInstance);
    for (int i = 0; i < arguments.size(); i++) {
      state.put(function.inputs().get(i), arguments.get(i));
    }
    Map<ShaderExpression, Value> after = after(function.body());
    state = caller;
    return after;
  }

  /** The count is computed anew after each iteration, as in the printed loop. */
  private void loop(Local counter, ShaderExpression count, List<ShaderStatement> body, Value runs) {
    List<ShaderExpression> carried =
        assigned(body).stream().distinct().filter(state::containsKey).toList();
    List<Value> initial = values(carried);
    Map<ShaderExpression, Value> outside = state;
    Value outerBreaks = breaks;
    Scope scope = new Scope();
    state = new LinkedHashMap<>(outside);
    state.put(counter, ir.variable(scope, "i", Type.INT));
    carried.forEach(variable -> state.put(variable, ir.variable(scope, "v", variable.type())));
    breaks = ir.bool(false);
    body.forEach(this::execute);
    Value next = ir.apply(Op.ADD, value(counter), ir.integer(1));
    Value until = ir.apply(Op.OR, breaks, ir.apply(Op.GREATER_EQUAL, next, value(count)));
    Value most = choose(runs, ir.integer(MOST_ITERATIONS), ir.integer(0));
    Value loop =
        ir.loop(
            new Expr.Loop(
                scope, most, MOST_ITERATIONS, initial, values(carried), until, List.of()));
    state = outside;
    breaks = outerBreaks;
    for (int i = 0; i < carried.size(); i++) {
      state.put(carried.get(i), ir.result(loop, i));
    }
  }

  private static List<ShaderExpression> assigned(List<ShaderStatement> block) {
    List<ShaderExpression> targets = new ArrayList<>();
    for (ShaderStatement statement : block) {
      switch (statement) {
        case ShaderStatement.Assign(ShaderExpression.Element entry, _) ->
            targets.add(entry.whole());
        case ShaderStatement.Assign(var target, _) -> targets.add(target);
        case ShaderStatement.If(_, var whenTrue, var whenFalse) -> {
          targets.addAll(assigned(whenTrue));
          targets.addAll(assigned(whenFalse));
        }
        case ShaderStatement.For loop -> targets.addAll(assigned(loop.body()));
        case ShaderStatement.DoWhile loop -> targets.addAll(assigned(loop.body()));
        default -> {}
      }
    }
    return targets;
  }

  private void assign(ShaderExpression target, Value value) {
    if (target instanceof ShaderExpression.Element(var array, var index, _)) {
      List<Value> elements = new ArrayList<>();
      for (Value old : ir.elements(value(array))) {
        Value here = ir.apply(Op.EQUAL, value(index), ir.integer(elements.size()));
        elements.add(choose(here, value, old));
      }
      state.put(array, ir.construct(array.type(), elements));
    } else {
      state.put(target, value);
    }
  }

  private Value choose(Value test, Value yes, Value no) {
    return yes.equals(no) ? yes : ir.apply(Op.SELECT, test, yes, no);
  }

  private List<Value> values(List<ShaderExpression> expressions) {
    return expressions.stream().map(this::value).toList();
  }

  private Value value(ShaderExpression expression) {
    List<Value> operands = values(expression.operands());
    return switch (expression) {
      case ShaderExpression.Constant constant -> ir.constant(constant.literal());
      case Local _, Global _ -> requireNonNull(state.get(expression), expression::toString);
      case ShaderExpression.Uniform uniform -> ir.uniform(uniform.parameter());
      case ShaderExpression.HostInput(Expr.Input(Builtin builtin), _) -> ir.input(builtin);
      case ShaderExpression.HostInput host -> ir.uniform(((Expr.Uniform) host.input()).parameter());
      case ShaderExpression.Operation operation -> {
        Value result = ir.apply(operation.op(), operands);
        yield yUp && operation.op() == Op.DDY ? ir.apply(Op.NEG, result) : result;
      }
      case ShaderExpression.Construct whole -> ir.construct(whole.type(), operands);
      case ShaderExpression.Swizzle part -> ir.swizzle(operands.getFirst(), part.components());
      case ShaderExpression.Element _ -> ir.element(operands.get(0), operands.get(1));
      case ShaderExpression.Call call -> {
        // A host's helper gives a colour in the graph's space, which is how the IR reads it anyway.
        ShaderFunction function = functions.get(call.function());
        yield function == null
            ? operands.getFirst()
            : requireNonNull(call(function, operands).get(RETURNED));
      }
    };
  }
}
