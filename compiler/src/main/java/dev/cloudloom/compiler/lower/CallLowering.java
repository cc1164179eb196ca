package dev.cloudloom.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Closure;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.resolve.CompilationUnit;
import dev.cloudloom.compiler.typed.NodeInstance;
import dev.cloudloom.compiler.typed.Operation;
import dev.cloudloom.compiler.typed.Symbol;
import dev.cloudloom.compiler.typed.TypedBlock;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.typed.TypedRange;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lowers calls of nodes. A node's body is lowered once for each way of calling it, with variables
 * for whatever is only known at run time; that is also what keeps sampling inside it from rebinding
 * its inputs. The core's nodes are lowered inline instead.
 */
final class CallLowering {
  private final LoweringContext context;
  private final IdentityHashMap<TypedRange, Parameter.Range> ranges = new IdentityHashMap<>();
  private final Map<Specialisation, LoweredBody> loweredBodies = new HashMap<>();

  /** A way of calling a node: for each input, what is known of its argument before run time. */
  private record Specialisation(NodeInstance node, boolean linear, List<Object> known) {}

  private enum Unknown {
    VARIABLE,
    DEFAULT
  }

  /**
   * A lowered body.
   *
   * @param scope has a variable for each value that a call passes
   * @param computed those of the outputs that depend on the scope, which the closure gives
   */
  private record LoweredBody(
      Scope scope, List<Lowered> outputs, List<Value> computed, @Nullable Closure closure) {}

  CallLowering(LoweringContext context) {
    this.context = context;
  }

  Lowered call(Operation.Call call, Span span, Environment caller) {
    NodeInstance node = call.node();
    Environment atCall = new Environment(context, node.unit().origin(), caller.isLinear());
    Map<Symbol, Lowered> arguments = arguments(call, caller, atCall);
    // Even a body that is never needed must be one that could be checked.
    TypedBlock body = node.body();
    context.capture.enter(
        span,
        () ->
            context.capture.leave(
                context.builder.ir,
                loweredBody(node, arguments, caller.isLinear()).scope(),
                passed(node, arguments)));
    List<Lowered> outputs =
        node.unit().origin() == CompilationUnit.Origin.CORE
            ? atCall.lower(body)
            : callLoweredBody(node, arguments, caller.isLinear());
    return node.result() instanceof ValueType.Outputs
        ? new Lowered.Several(outputs)
        : outputs.getFirst();
  }

  /**
   * The arguments and defaults of a call. A field's default must not rebind the inputs that it
   * reads, so it and the defaults after it are left for the body, where those are variables.
   */
  private Map<Symbol, Lowered> arguments(
      Operation.Call call, Environment caller, Environment atCall) {
    NodeInstance node = call.node();
    Map<Symbol, Lowered> arguments = new HashMap<>();
    boolean deferring = false;
    for (Symbol input : node.inputs()) {
      TypedExpression given = call.arguments().get(input);
      deferring |= given == null && input.isField();
      if (given != null || !deferring) {
        Lowered argument =
            given == null
                ? byDefault(node, input, atCall)
                : receive(node, input, given, caller.lower(given), caller);
        arguments.put(input, argument);
        atCall.put(input, clamped(node, input, argument));
      }
    }
    return arguments;
  }

  Lowered byDefault(NodeInstance node, Symbol input, Environment inside) {
    TypedExpression term = node.defaultOf(input).orElseThrow(CompileException::silent);
    return receive(node, input, term, inside.lowerNamed(input.name(), term), inside);
  }

  /** The value that a node's input takes when it is given an argument. */
  private Lowered receive(
      NodeInstance node, Symbol input, TypedExpression term, Lowered argument, Environment from) {
    if (!(argument instanceof Lowered.Plain(Value value))) {
      return argument;
    }
    Parameter.Range range = range(node, input);
    Literal literal = value.literal();
    // What the library passes on is no fault of the user's, and is clamped like any other value.
    if (literal != null && range != null && from.isUsers() && !from.isRuledOut()) {
      DeclaredRanges.require(
          literal, range, "`" + input.name() + "` of `" + node.name() + "`", term.span());
    }
    if (!input.isField()) {
      return argument;
    }
    String name =
        term.operation() instanceof Operation.Read(Symbol symbol)
            ? symbol.name()
            : node.name() + "_" + input.name();
    return new Lowered.Field(
        context.coordinates.field(
            DeclaredRanges.clamp(value, range, UnaryOperator.identity(), context.builder),
            input.field(),
            name,
            context.site()));
  }

  Lowered clamped(NodeInstance node, Symbol input, Lowered argument) {
    if (!(argument instanceof Lowered.Plain(Value value))) {
      return argument;
    }
    Value held =
        DeclaredRanges.clamp(value, range(node, input), UnaryOperator.identity(), context.builder);
    if (!held.equals(value)) {
      context.builder.name(held, input.name(), false);
    }
    return new Lowered.Plain(held);
  }

  private Parameter.@Nullable Range range(NodeInstance node, Symbol input) {
    TypedRange bounds = node.boundsOf(input);
    return bounds == null
        ? null
        : ranges.computeIfAbsent(
            bounds,
            _ ->
                DeclaredRanges.evaluate(
                    bounds, new Environment(context, node.unit().origin(), false)));
  }

  private List<Lowered> callLoweredBody(
      NodeInstance node, Map<Symbol, Lowered> arguments, boolean linear) {
    List<Object> known = new ArrayList<>();

    for (Symbol input : node.inputs()) {
      Lowered argument = arguments.get(input);
      if (argument instanceof Lowered.Field(Closure field) && isPassed(node, field)) {
        known.add(List.of(field.function(), field.variables()));

      } else if (isVariable(node, input, argument)) {
        known.add(Unknown.VARIABLE);

      } else {
        known.add(argument == null ? Unknown.DEFAULT : argument);
      }
    }
    Specialisation specialisation = new Specialisation(node, linear, known);
    LoweredBody loweredBody = loweredBodies.get(specialisation);
    if (loweredBody == null) {
      loweredBody = loweredBody(node, arguments, linear);
      loweredBodies.put(specialisation, loweredBody);
    }
    Closure closure = loweredBody.closure();
    if (closure == null) {
      return loweredBody.outputs();
    }
    Map<Value, Value> values =
        Rewriter.pair(loweredBody.scope().variables(), passed(node, arguments));
    List<Value> results =
        context.builder.call(
            closure, variable -> requireNonNull(values.get(variable)), context.site());
    Map<Value, Value> computed = Rewriter.pair(loweredBody.computed(), results);
    List<Lowered> outputs = new ArrayList<>(loweredBody.outputs());
    outputs.replaceAll(
        output ->
            output instanceof Lowered.Plain(Value value)
                ? new Lowered.Plain(computed.getOrDefault(value, value))
                : output);
    return outputs;
  }

  /** A value for each variable of a lowered body's scope. */
  private static List<Value> passed(NodeInstance node, Map<Symbol, Lowered> arguments) {
    List<Value> passed = new ArrayList<>();
    for (Symbol input : node.inputs()) {
      Lowered argument = arguments.get(input);
      if (argument instanceof Lowered.Field(Closure field) && isPassed(node, field)) {
        passed.addAll(field.captured());
      } else if (isVariable(node, input, argument)) {
        passed.add(requireNonNull(argument).value());
      }
    }
    return passed;
  }

  private static boolean isVariable(NodeInstance node, Symbol input, @Nullable Lowered argument) {
    return argument instanceof Lowered.Plain(Value value)
        && (node.bakes()
            ? !value.isClosed()
            : value.literal() == null || !node.wantsConstant(input));
  }

  /** Whether what a field has captured reaches the body through variables. */
  private static boolean isPassed(NodeInstance node, Closure field) {
    return !node.bakes() || !field.captured().stream().allMatch(Value::isClosed);
  }

  private LoweredBody loweredBody(
      NodeInstance node, Map<Symbol, Lowered> arguments, boolean linear) {
    Builder ir = context.builder.ir;
    Scope scope = new Scope();
    Environment inside = new Environment(context, node.unit().origin(), linear);
    for (Symbol input : node.inputs()) {
      Lowered argument = arguments.get(input);
      if (argument == null) {
        argument = byDefault(node, input, inside);
      } else if (argument instanceof Lowered.Field(Closure field) && isPassed(node, field)) {
        List<Value> parameters = field.function().parameters();
        List<Value> captured =
            parameters.subList(field.variables().size(), parameters.size()).stream()
                .map(each -> ir.variable(scope, requireNonNull(each.name()), each.type()))
                .toList();
        argument = new Lowered.Field(new Closure(field.function(), field.variables(), captured));
      } else if (isVariable(node, input, argument)) {
        argument = new Lowered.Plain(ir.variable(scope, input.name(), argument.value().type()));
      }
      inside.put(input, clamped(node, input, argument));
    }
    List<Lowered> outputs = inside.lower(node.body());
    List<Value> computed =
        outputs.stream()
            .filter(
                output ->
                    output instanceof Lowered.Plain(Value value)
                        && value.freeScopes().contains(scope))
            .map(Lowered::value)
            .distinct()
            .toList();
    Closure closure =
        computed.isEmpty()
            ? null
            : context.builder.close(
                node.name(), node.syntax().doc(), scope, computed, context.site());
    return new LoweredBody(scope, outputs, computed, closure);
  }
}
