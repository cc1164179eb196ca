package dev.cloudloom.compiler.ir;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.grammar.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies a program value by value, operands first. A pass overrides {@link #rewrite} for the values
 * that it changes. Names and origins carry over, and every loop and function gets a new scope.
 */
public class Rewriter {
  protected final Builder ir;
  private final Map<Function, Function> functions = new HashMap<>();
  private ValueMap<Value> copies = new ValueMap<>();
  private Map<Scope, Scope> scopes = new HashMap<>();

  /** Builds into a new builder, so that the old program can be freed. */
  public Rewriter() {
    this(new Builder());
  }

  public Rewriter(Builder ir) {
    this.ir = ir;
  }

  /** The new values for these. Callable again: what has been rewritten is not rewritten twice. */
  public final List<Value> run(List<Value> roots) {
    return run(roots, copies.isEmpty() ? Walk.values(roots) : missing(roots));
  }

  private ValueList missing(List<Value> roots) {
    return Walk.values(roots, value -> !copies.containsKey(value));
  }

  private List<Value> run(List<Value> roots, ValueList order) {
    Cancellation.check();
    Span outer = ir.at(null);
    copies.makeRoom(order.size());
    for (Value old : order) {
      ir.at(old.origin());
      Value fresh = rewrite(old);
      // The name that an artist gave a node's result wins over its name inside the node.
      String name = old.name();
      if (name != null && (fresh.name() == null || old.expr() instanceof Expr.Result)) {
        ir.name(fresh, name);
      }
      copies.put(old, fresh);
    }
    ir.at(outer);
    return get(roots);
  }

  /**
   * Rewrites values afresh with some of what they read replaced: how a body is inlined or unrolled.
   *
   * @param replacements new values for old ones
   */
  public final List<Value> instantiate(List<Value> roots, Map<Value, Value> replacements) {
    ValueMap<Value> outerCopies = copies;
    Map<Scope, Scope> outerScopes = scopes;
    copies = new ValueMap<>(replacements);
    scopes = new HashMap<>();
    List<Value> results = run(roots);
    copies = outerCopies;
    scopes = outerScopes;
    return results;
  }

  /** The new value for an old one, whose operands have been rewritten. */
  protected Value rewrite(Value old) {
    return switch (old.expr()) {
      case Expr.Constant(Literal literal) -> ir.constant(literal);
      case Expr.Input(Builtin builtin) -> ir.input(builtin);
      case Expr.Uniform(Parameter parameter) -> ir.uniform(parameter);
      case Expr.Variable(Scope scope, int slot) -> scope(scope).variables().get(slot);
      case Expr.Apply apply -> ir.reapply(old, apply.op(), get(old.operands()));
      case Expr.Construct(Type type, List<Value> parts) -> ir.construct(type, get(parts));
      case Expr.Swizzle(Value vector, List<Integer> order) -> ir.swizzle(get(vector), order);
      case Expr.Element(Value whole, Value index) -> ir.element(get(whole), get(index));
      case Expr.Loop loop -> ir.loop(copy(loop));
      case Expr.Call(Function function, List<Value> arguments) ->
          ir.call(function(function), get(arguments));
      case Expr.Result(Value tuple, int slot) -> ir.result(get(tuple), slot);
    };
  }

  protected final Value get(Value old) {
    return requireNonNull(copies.get(old), "read before it was rewritten");
  }

  protected final ValueList get(List<Value> old) {
    ValueList values = ValueList.copyOf(old);
    Value[] fresh = new Value[values.size()];
    for (int i = 0; i < fresh.length; i++) {
      fresh[i] = get(values.get(i));
    }
    return new ValueList(fresh);
  }

  /** The same loop over rewritten operands. */
  protected final Expr.Loop copy(Expr.Loop loop) {
    return new Expr.Loop(
        scope(loop.scope()),
        get(loop.count()),
        loop.limit(),
        get(loop.initial()),
        get(loop.next()),
        get(loop.until()),
        get(loop.collected()));
  }

  /** The new scope for an old one, made on first use with {@link #declare}. */
  protected final Scope scope(Scope old) {
    Scope fresh = scopes.get(old);
    if (fresh == null) {
      fresh = new Scope();
      scopes.put(old, fresh);
      for (Value variable : old.variables()) {
        declare(variable, fresh);
      }
    }
    return fresh;
  }

  /** Adds to a new scope what stands for one old variable. */
  protected void declare(Value old, Scope fresh) {
    ir.variable(fresh, requireNonNull(old.name()), old.type());
  }

  /** The new function for an old one, made on first use with {@link #rewrite(Function)}. */
  protected final Function function(Function old) {
    Function fresh = functions.get(old);
    if (fresh == null) {
      ValueMap<Value> outerCopies = copies;
      Map<Scope, Scope> outerScopes = scopes;
      copies = new ValueMap<>();
      scopes = new HashMap<>();
      fresh = rewrite(old);
      copies = outerCopies;
      scopes = outerScopes;
      functions.put(old, fresh);
    }
    return fresh;
  }

  protected Function rewrite(Function old) {
    return ir.function(old.name(), old.doc(), scope(old.scope()), run(old.results()));
  }

  /** Pairs each of the old values with the new one in the same place. */
  public static Map<Value, Value> pair(List<Value> old, List<Value> fresh) {
    Map<Value, Value> pairs = new HashMap<>();
    for (int i = 0; i < old.size(); i++) {
      pairs.put(old.get(i), fresh.get(i));
    }
    return pairs;
  }
}
