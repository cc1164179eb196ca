package dev.cloudloom.shader.tree;

import static java.util.Collections.unmodifiableSet;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.shader.tree.ShaderStatement.Assign;
import dev.cloudloom.shader.tree.ShaderStatement.BreakIf;
import dev.cloudloom.shader.tree.ShaderStatement.Declare;
import dev.cloudloom.shader.tree.ShaderStatement.DiscardIf;
import dev.cloudloom.shader.tree.ShaderStatement.DoWhile;
import dev.cloudloom.shader.tree.ShaderStatement.For;
import dev.cloudloom.shader.tree.ShaderStatement.If;
import dev.cloudloom.shader.tree.ShaderStatement.Invoke;
import dev.cloudloom.shader.tree.ShaderStatement.Return;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What some statements use from outside their function, and so what must be declared for them. */
public final class Dependencies {
  private final Set<Expr> inputs = new LinkedHashSet<>();
  private final Set<Parameter> bindings = new LinkedHashSet<>();
  private final Set<String> names = new LinkedHashSet<>();

  private Dependencies() {}

  /** Of the statements themselves. The functions that they call are named, and not entered. */
  public static Dependencies of(List<ShaderStatement> statements) {
    Dependencies dependencies = new Dependencies();
    dependencies.addAll(statements);
    return dependencies;
  }

  /** What the host supplies: built-ins, and the sprite's texture. */
  public Set<Expr> inputs() {
    return unmodifiableSet(inputs);
  }

  /** The parameters whose uniforms or textures are read. */
  public Set<Parameter> bindings() {
    return unmodifiableSet(bindings);
  }

  /** The names of the shader's definitions, and of the host's helper functions. */
  public Set<String> names() {
    return unmodifiableSet(names);
  }

  void addAll(List<ShaderStatement> statements) {
    statements.forEach(this::add);
  }

  private void add(ShaderStatement statement) {
    switch (statement) {
      case Declare(_, ShaderExpression initial) -> {
        if (initial != null) {
          add(initial);
        }
      }
      case Assign(ShaderExpression target, ShaderExpression value) -> {
        add(target);
        add(value);
      }
      case Invoke call -> {
        names.add(call.function());
        call.arguments().forEach(this::add);
      }
      case If branch -> {
        add(branch.condition());
        addAll(branch.whenTrue());
        addAll(branch.whenFalse());
      }
      case For loop -> {
        add(loop.count());
        addAll(loop.body());
      }
      case DoWhile loop -> {
        add(loop.count());
        addAll(loop.body());
      }
      case BreakIf(ShaderExpression condition) -> add(condition);
      case DiscardIf(ShaderExpression condition) -> add(condition);
      case Return(ShaderExpression value) -> add(value);
    }
  }

  private void add(ShaderExpression expression) {
    switch (expression) {
      case ShaderExpression.HostInput host -> inputs.add(host.input());
      case ShaderExpression.Uniform uniform -> bindings.add(uniform.parameter());
      case ShaderExpression.Global global -> names.add(global.name());
      case ShaderExpression.Call call -> names.add(call.function());
      default -> {}
    }
    expression.operands().forEach(this::add);
  }
}
