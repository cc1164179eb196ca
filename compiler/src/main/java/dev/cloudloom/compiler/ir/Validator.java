package dev.cloudloom.compiler.ir;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks the rules that span more than one value; the builder has checked each value's types. */
public final class Validator {
  private Validator() {}

  /**
   * Checks a whole program.
   *
   * @throws IllegalStateException naming the first broken rule, which is a bug in the compiler
   */
  public static void check(List<Value> roots) {
    for (Value root : roots) {
      require(root.isClosed(), "reads a variable outside its loop or function", root);
    }
    Set<Scope> taken = new HashSet<>();
    for (Function function : Walk.functions(roots)) {
      require(taken.add(function.scope()), "shares its scope", function);
      for (Value value : function.body()) {
        boolean varies = value.expr() instanceof Expr.Input(Builtin in) && !in.rate().isUniform();
        require(!value.is(Op.DDX) && !value.is(Op.DDY), "takes a derivative", function);
        require(!varies, "reads a per-pixel input that was not passed to it", function);
      }
    }
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Loop loop) {
        require(taken.add(loop.scope()), "shares its scope", value);
        require(loop.limit() >= 0, "has no bound", value);
        require(
            !loop.count().freeScopes().contains(loop.scope()),
            "has a count that reads its own variables",
            value);
        for (Value start : loop.initial()) {
          require(
              !start.freeScopes().contains(loop.scope()),
              "has an initial value that reads its own variables",
              value);
        }
      }
      if (value.type() instanceof Type.Tuple) {
        require(
            !(value.expr() instanceof Expr.Construct),
            "is a tuple that no loop or call gives",
            value);
      }
    }
  }

  private static void require(boolean holds, String fault, Object subject) {
    if (!holds) {
      throw new IllegalStateException("invalid IR: " + subject + " " + fault);
    }
  }
}
