package dev.cloudloom.compiler.pass.loops;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Substitution;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Merges up to four calls of a function into one call of a vectorised copy, with a <em>lane</em>
 * for each. In the copy, each scalar that differs between the calls becomes a vector of four.
 */
final class CallVectoriser {
  private static final int LANES = 4;

  /** A function, and the parameters in which its calls differ. */
  private record Variant(Function function, List<Boolean> differs) {}

  /** A vector for each component; or, if it does not differ, just the value. */
  private record Wide(boolean differs, List<Value> parts) {}

  /** The results are those of the original, in terms of the copy's variables. */
  private record Copy(Function function, List<Wide> results) {}

  private final Builder ir;
  private final Map<Variant, Copy> copies = new HashMap<>();

  CallVectoriser(Builder ir) {
    this.ir = ir;
  }

  /** Whether all its work is on numbers, component by component. */
  static boolean isPossible(Function function) {
    List<Value> values = new ArrayList<>(Walk.inside(function.scope(), function.results()));
    values.addAll(function.parameters());
    return values.stream().allMatch(CallVectoriser::isPossible);
  }

  private static boolean isPossible(Value value) {
    boolean numbers = value.type() instanceof Type.Vector vector && vector.scalar() != Scalar.BOOL;
    return switch (value.expr()) {
      case Expr.Call call -> isPossible(call.function());
      case Expr.Apply(Op op, _) -> numbers && op.hasEqualWidths() && op != Op.CROSS;
      case Expr.Variable _, Expr.Construct _, Expr.Swizzle _, Expr.Result _ -> numbers;
      case Expr.Constant _, Expr.Input _, Expr.Uniform _, Expr.Element _, Expr.Loop _ -> false;
    };
  }

  /** The tuple of results for each list of arguments. */
  List<Value> calls(Function function, List<List<Value>> arguments) {
    List<Value> tuples = new ArrayList<>();
    for (int first = 0; first < arguments.size(); first += LANES) {
      List<List<Value>> lanes = arguments.subList(first, Math.min(first + LANES, arguments.size()));
      List<Wide> gathered =
          IntStream.range(0, function.parameters().size())
              .mapToObj(i -> gather(lanes.stream().map(lane -> lane.get(i)).toList()))
              .toList();
      List<Wide> results = call(function, gathered);
      for (int i = 0; i < lanes.size(); i++) {
        int lane = i;
        tuples.add(ir.tuple(results.stream().map(result -> lane(result, lane)).toList()));
      }
    }
    return tuples;
  }

  /** A spare lane repeats the last call. Nothing reads its results, so a driver drops it. */
  private Wide gather(List<Value> lanes) {
    Value model = lanes.getFirst();
    if (lanes.stream().allMatch(model::equals)) {
      return new Wide(false, List.of(model));
    }
    List<Value> all = new ArrayList<>(lanes);
    while (all.size() < LANES) {
      all.add(all.getLast());
    }
    return new Wide(
        true,
        IntStream.range(0, model.type().length())
            .mapToObj(i -> ir.vector(all.stream().map(lane -> ir.element(lane, i)).toList()))
            .toList());
  }

  private Value lane(Wide wide, int lane) {
    return wide.differs()
        ? ir.vector(wide.parts().stream().map(part -> ir.element(part, lane)).toList())
        : wide.parts().getFirst();
  }

  private List<Wide> call(Function function, List<Wide> arguments) {
    Variant use = new Variant(function, arguments.stream().map(Wide::differs).toList());
    Copy copy = copies.get(use);
    if (copy == null) {
      copy = new FunctionCopier(function).copy(use.differs());
      copies.put(use, copy);
    }
    Iterator<Value> parts = ir.results(ir.call(copy.function(), flat(arguments))).iterator();
    return copy.results().stream()
        .map(r -> new Wide(r.differs(), r.parts().stream().map(_ -> parts.next()).toList()))
        .toList();
  }

  private static List<Value> flat(List<Wide> values) {
    return values.stream().flatMap(value -> value.parts().stream()).toList();
  }

  /** One function being copied. */
  private final class FunctionCopier {
    private final Function function;
    private final Map<Value, Wide> done = new HashMap<>();
    private final Map<Value, List<Wide>> tuples = new HashMap<>();

    /** The copies of the values that do not differ. */
    private final Map<Value, Value> shared = new HashMap<>();

    FunctionCopier(Function function) {
      this.function = function;
    }

    Copy copy(List<Boolean> differs) {
      Scope scope = new Scope();
      for (int i = 0; i < differs.size(); i++) {
        declare(function.parameters().get(i), differs.get(i), scope);
      }
      for (Value value : Walk.inside(function.scope(), function.results())) {
        if (value.operands().stream().anyMatch(v -> done.containsKey(v) || tuples.containsKey(v))) {
          widen(value);
        }
      }
      List<Wide> results = function.results().stream().map(this::get).toList();
      String name = function.name() + "_x" + LANES;
      return new Copy(ir.function(name, function.doc(), scope, flat(results)), results);
    }

    private void declare(Value parameter, boolean differs, Scope scope) {
      if (differs) {
        Type type = parameter.type().scalar().times(LANES);
        List<Value> parts =
            IntStream.range(0, parameter.type().length())
                .mapToObj(i -> ir.variable(scope, nameOf(parameter, i), type))
                .toList();
        done.put(parameter, new Wide(true, parts));
      } else {
        String name = requireNonNull(parameter.name());
        shared.put(parameter, ir.variable(scope, name, parameter.type()));
      }
    }

    private void widen(Value value) {
      switch (value.expr()) {
        case Expr.Call(Function callee, List<Value> arguments) ->
            tuples.put(value, call(callee, arguments.stream().map(this::get).toList()));
        case Expr.Result(Value tuple, int slot) -> {
          Wide result = requireNonNull(tuples.get(tuple)).get(slot);
          if (result.differs()) {
            define(value, result.parts());
          } else {
            shared.put(value, named(result.parts().getFirst(), value.name()));
          }
        }
        case Expr.Apply(Op op, List<Value> operands) ->
            define(
                value,
                IntStream.range(0, value.type().length())
                    .mapToObj(i -> ir.apply(op, operands.stream().map(v -> part(v, i)).toList()))
                    .toList());
        case Expr.Swizzle(Value vector, List<Integer> order) ->
            define(value, order.stream().map(i -> part(vector, i)).toList());
        default -> define(value, constructed(value));
      }
    }

    private List<Value> constructed(Value value) {
      List<Value> parts = new ArrayList<>();
      // One scalar may stand for every component.
      while (parts.size() < value.type().length()) {
        for (Value operand : value.operands()) {
          IntStream.range(0, operand.type().length()).forEach(i -> parts.add(part(operand, i)));
        }
      }
      return parts;
    }

    private void define(Value value, List<Value> parts) {
      for (int i = 0; i < parts.size() && value.name() != null; i++) {
        named(parts.get(i), nameOf(value, i));
      }
      done.put(value, new Wide(true, parts));
    }

    private Value named(Value value, @Nullable String name) {
      return name == null || value.name() != null ? value : ir.name(value, name);
    }

    /** One component, in every lane. */
    private Value part(Value value, int component) {
      Wide wide = get(value);
      return wide.differs()
          ? wide.parts().get(component)
          : ir.spread(ir.element(wide.parts().getFirst(), component), LANES);
    }

    private Wide get(Value value) {
      Wide wide = done.get(value);
      return wide != null
          ? wide
          : new Wide(false, Substitution.of(ir, function.scope(), List.of(value), shared));
    }
  }

  private static String nameOf(Value value, int component) {
    String name = requireNonNull(value.name());
    return value.type().isScalar() ? name : name + "_" + "xyzw".charAt(component);
  }
}
