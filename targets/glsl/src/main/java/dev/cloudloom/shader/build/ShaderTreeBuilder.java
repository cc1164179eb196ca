package dev.cloudloom.shader.build;

import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.shader.HostCapabilities;
import dev.cloudloom.shader.HostCapabilities.InputScope;
import dev.cloudloom.shader.NameHints;
import dev.cloudloom.shader.StagedProgram;
import dev.cloudloom.shader.pass.ConvertColors;
import dev.cloudloom.shader.tree.ShaderDefinition;
import dev.cloudloom.shader.tree.ShaderExpression;
import dev.cloudloom.shader.tree.ShaderExpression.Local;
import dev.cloudloom.shader.tree.ShaderStatement;
import dev.cloudloom.shader.tree.ShaderTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds a shader's statement tree: its top-level definitions, then the bodies of its stages. */
public final class ShaderTreeBuilder {
  private final StagedProgram staged;
  private final HostCapabilities host;
  private final GlobalNames globals;
  private final VaryingLayout varyings;
  private final List<ShaderDefinition> definitions = new ArrayList<>();

  /** For each parameter of a function but its first, what some call passes. */
  private final Map<Value, Value> arguments = new HashMap<>();

  private ShaderTreeBuilder(StagedProgram staged, HostCapabilities host, GlobalNames globals) {
    this.staged = staged;
    this.host = host;
    this.globals = globals;
    varyings = new VaryingLayout(staged.varyings(), globals);
  }

  /**
   * The tree of a program that has been through the shader pipeline for this host.
   *
   * @param globals new, and for this program's parameters
   */
  public static ShaderTree build(StagedProgram staged, HostCapabilities host, GlobalNames globals) {
    return new ShaderTreeBuilder(staged, host, globals).build();
  }

  private ShaderTree build() {
    definitions.addAll(varyings.definitions());
    List<Value> roots = staged.program().roots();
    defineArraysAndFunctions(roots);
    Value color = staged.program().color();
    Value discard = staged.program().discard();
    List<Value> extras = roots.subList(2, roots.size());
    List<Value> outputs = new ArrayList<>(List.of(discard, color));
    outputs.addAll(extras);
    BlockBuilder fragment = mainFunction(outputs, varyings.places());
    Local output = finishPixel(fragment, color, discard);
    List<Local> variables = new ArrayList<>();
    for (Value extra : extras) {
      variables.add(fragment.variable(NameHints.of(extra), fragment.expressions().read(extra)));
    }
    BlockBuilder vertex = mainFunction(staged.vertexValues(), Map.of());
    varyings.assign(vertex);
    return new ShaderTree(
        globals.uniforms(),
        definitions,
        vertex.statements(),
        fragment.statements(),
        output,
        variables);
  }

  private void defineArraysAndFunctions(List<Value> roots) {
    Set<String> valueNames = new HashSet<>();
    for (Value value : Walk.everything(roots)) {
      valueNames.add(value.name());
      if (value.expr() instanceof Expr.Call(Function function, List<Value> passed)) {
        for (int i = 1; i < passed.size(); i++) {
          arguments.putIfAbsent(function.parameters().get(i), passed.get(i));
        }
      }
      if (value.expr() instanceof Expr.Constant(Literal elements)
          && value.type() instanceof Type.Array) {
        definitions.add(new ShaderDefinition.ConstantArray(globals.array(value).name(), elements));
      }
    }
    List<Function> own = new ArrayList<>();
    for (Function function : Walk.functions(roots)) {
      String name = ConvertColors.helperName(function);
      if (name == null) {
        own.add(function);
        // A variable cannot share a function's name, and is mentioned more often.
        name = globals.fresh(function.name() + (valueNames.contains(function.name()) ? "_of" : ""));
      }
      List<Value> inputs = mainOnlyInputs(function.results(), varyings.places());
      globals.declare(function, new GlobalNames.Callee(name, inputs));
    }
    own.forEach(function -> definitions.add(define(function)));
  }

  /** Builds the fragment stage, and gives the variable that then holds the colour. */
  private Local finishPixel(BlockBuilder body, Value color, Value discard) {
    boolean discards = !discard.isAll(0);
    if (discards && host.canDiscard()) {
      // A derivative is undefined once a neighbouring pixel has been discarded.
      if (Walk.values(staged.program().roots()).stream().anyMatch(Quads::isDerivative)) {
        body.buildAll();
      }
      body.add(new ShaderStatement.DiscardIf(body.buildThrough(discard)));
    }
    body.buildAll();
    ShaderExpression result = body.expressions().read(color);
    if (discards && !host.canDiscard()) {
      ShaderExpression blank = new ShaderExpression.Constant(Literal.of(Type.VEC4, 0));
      result =
          ShaderExpressionBuilder.apply(Op.SELECT, body.expressions().read(discard), blank, result);
    }
    return body.variable("color", result);
  }

  /** A stage's body, which starts by reading the inputs that other functions cannot. */
  private BlockBuilder mainFunction(List<Value> outputs, Map<Value, ShaderExpression> given) {
    Names names = globals.locals();
    ShaderExpressionBuilder expressions = new ShaderExpressionBuilder(globals);
    BlockBuilder body = new BlockBuilder(outputs, given, expressions, staged, names);
    for (Value input : mainOnlyInputs(outputs, given)) {
      // A sampler cannot be put in a variable.
      if (!(input.type() instanceof Type.Image)) {
        ShaderExpression source = expressions.read(input);
        expressions.bind(input, body.declare(input.type(), inputHint(input, names), source));
      }
    }
    return body;
  }

  private ShaderDefinition define(Function function) {
    GlobalNames.Callee callee = globals.callee(function);
    Names names = globals.locals();
    ShaderExpressionBuilder expressions = new ShaderExpressionBuilder(globals);
    List<Value> passed = new ArrayList<>(function.parameters());
    passed.addAll(callee.hostInputs());
    List<Local> inputs = new ArrayList<>();
    for (Value input : passed) {
      inputs.add(new Local(names.fresh(inputHint(input, names)), input.type()));
      expressions.bind(input, inputs.getLast());
    }
    List<Value> results = function.results();
    boolean returns = Temporaries.returnsResult(function);
    List<Local> outputs = new ArrayList<>();
    if (!returns) {
      results.forEach(r -> outputs.add(new Local(names.fresh("out_" + NameHints.of(r)), r.type())));
    }
    BlockBuilder body = new BlockBuilder(results, varyings.places(), expressions, staged, names);
    body.buildAll();
    for (int i = 0; i < results.size(); i++) {
      ShaderExpression result = expressions.read(results.get(i));
      body.add(
          returns
              ? new ShaderStatement.Return(result)
              : new ShaderStatement.Assign(outputs.get(i), result));
    }
    Type type = returns ? results.getFirst().type() : null;
    return new ShaderDefinition.ShaderFunction(
        callee.name(), function.doc(), inputs, outputs, type, body.statements());
  }

  /** What to call the variable of a built-in or of a function's parameter. */
  private String inputHint(Value input, Names names) {
    Value model = input;
    // A parameter that only carries what a field captured is best named after its argument.
    while (!NameHints.isNamed(model) && arguments.containsKey(model)) {
      model = arguments.get(model);
    }
    String hint = NameHints.of(model);
    // A built-in often shares its name with the uniform that it is read from.
    return model.expr() instanceof Expr.Input && !names.isFree(hint) ? "current_" + hint : hint;
  }

  /** The host's inputs that these need and only a main function can read. Callees come first. */
  private List<Value> mainOnlyInputs(List<Value> outputs, Map<Value, ShaderExpression> given) {
    Set<Value> inputs = new LinkedHashSet<>();
    for (Value value : Walk.values(outputs, v -> !given.containsKey(v))) {
      if (value.expr() instanceof Expr.Call call) {
        inputs.addAll(globals.callee(call.function()).hostInputs());
      } else if (value.isLeaf()
          && host.inputs().getOrDefault(value.expr(), InputScope.EVERYWHERE)
              != InputScope.EVERYWHERE) {
        inputs.add(value);
      }
    }
    return List.copyOf(inputs);
  }
}
