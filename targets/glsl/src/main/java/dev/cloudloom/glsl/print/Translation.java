package dev.cloudloom.glsl.print;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.print.Profile.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * A program as shader text: the statements of its two main functions, and the parts that they
 * mention. A target adds the declarations of the parameters and the frame around the statements.
 */
public final class Translation {
  private final Profile profile;
  private final Symbols symbols;
  private final Handover handover;
  private final LoopForms forms;
  private final Varyings varyings;
  private final Parts parts;

  /** For each parameter of a function but its first, what some call passes. */
  private final Map<Value, Value> arguments = new HashMap<>();

  public Translation(Program program, Profile profile) {
    this.profile = profile;
    symbols = new Symbols(profile, program.parameters());
    parts = new Parts(profile.parts());
    List<Value> roots =
        Legalise.apply(
            SharedPipelines.withShortcuts(SharedPipelines.forShaders(program.roots())), profile);
    Set<Expr> perPixel =
        profile.readings().keySet().stream()
            .filter(leaf -> reading(leaf).vertex() == null)
            .collect(Collectors.toSet());
    handover = Handover.of(roots, perPixel, profile.varyings() - ownVaryings(roots));
    forms = new LoopForms(handover.roots());
    varyings = new Varyings(handover, symbols, parts);
    defineTopLevel();
  }

  /** Adds the parts for constant arrays and functions. */
  private void defineTopLevel() {
    Set<String> locals = new HashSet<>();
    for (Value value : Walk.everything(handover.roots())) {
      locals.add(value.name());
      if (value.expr() instanceof Expr.Call(Function function, List<Value> passed)) {
        for (int i = 1; i < passed.size(); i++) {
          arguments.putIfAbsent(function.parameters().get(i), passed.get(i));
        }
      }
      if (value.expr() instanceof Expr.Constant(Literal table)
          && table.type() instanceof Type.Array) {
        symbols.declare(value);
        Lines text = new Lines(0);
        String name = symbols.name(value);
        text.add(
            "const " + Syntax.declare(table.type(), name) + " = " + symbols.literal(table) + ";");
        parts.add(new Part.Definition(name, text.toString()));
      }
    }
    List<Function> functions = Walk.functions(handover.roots());
    for (Function function : functions) {
      // A variable cannot share a function's name, and is mentioned more often.
      String hint = function.name() + (locals.contains(function.name()) ? "_of" : "");
      symbols.declare(function, hint, localInputs(function.results(), varyings.readings()));
    }
    functions.stream().filter(f -> Legalise.suppliedAs(f) == null).forEach(this::define);
  }

  /** The colour and whether to discard, as they are printed. */
  public List<Value> roots() {
    return handover.roots();
  }

  /** The name of each parameter's uniform, in the order declared. */
  public Map<Parameter, String> uniforms() {
    return symbols.uniforms();
  }

  public Parts parts() {
    return parts;
  }

  /**
   * Writes the fragment stage, and returns the variable that then holds its colour.
   *
   * @param canDiscard if not, a discarded pixel is black
   */
  public String writeFragment(Lines out, boolean canDiscard) {
    Value color = handover.roots().get(0);
    Value discard = handover.roots().get(1);
    Expressions expressions = new Expressions(symbols);
    Statements body = main(List.of(discard, color), varyings.readings(), false, expressions, out);
    if (canDiscard && !discard.isAll(0)) {
      // GLSL leaves a derivative undefined once a neighbouring pixel has been discarded.
      if (Walk.values(List.of(color)).stream().anyMatch(Quads::isDerivative)) {
        body.writeAll();
      }
      body.writeThrough(discard);
      out.open("if (" + expressions.text(discard) + ")");
      out.add("discard;");
      out.close();
    }
    body.writeAll();
    String text = expressions.text(color);
    boolean blanks = !canDiscard && !discard.isAll(0);
    return body.color(
        blanks ? "(%s) ? vec4(0.0) : (%s)".formatted(expressions.text(discard), text) : text);
  }

  /** Writes the vertex stage's assignments to the varyings that a fragment stage reads. */
  public void writeVertex(String fragment, Lines out) {
    for (Part part : parts.neededBy(fragment)) {
      if (part instanceof Part.Varying varying && varying.value() != null) {
        out.add(varying.name() + " = " + varying.value() + ";");
      }
    }
    if (!handover.varyings().isEmpty()) {
      out.comment("The same for every pixel, so computed here.");
    }
    Expressions expressions = new Expressions(symbols);
    varyings.assign(main(handover.values(), Map.of(), true, expressions, out), expressions, out);
  }

  private Statements main(
      List<Value> outputs, Map<Value, String> given, boolean vertex, Expressions text, Lines out) {
    Names names = symbols.locals();
    for (Value input : localInputs(outputs, given)) {
      Reading reading = reading(input.expr());
      String source = vertex ? requireNonNull(reading.vertex()) : reading.fragment();
      // A sampler cannot be put in a variable.
      if (!(input.type() instanceof Type.Image)) {
        String name = local(input, names);
        out.add(Syntax.declare(input.type(), name) + " = " + source + ";");
        text.bind(input, name);
      }
    }
    return new Statements(outputs, given, text, forms, names, out);
  }

  private void define(Function function) {
    Names names = symbols.locals();
    Expressions expressions = new Expressions(symbols);
    StringJoiner parameters = new StringJoiner(", ");
    List<Value> inputs = new ArrayList<>(function.parameters());
    inputs.addAll(symbols.handedTo(function));
    for (Value input : inputs) {
      String name = local(input, names);
      expressions.bind(input, name);
      parameters.add(Syntax.declare(input.type(), name));
    }
    boolean returns = Inlining.returns(function);
    List<String> statements = new ArrayList<>();
    for (Value result : function.results()) {
      String name = returns ? "" : names.fresh("out_" + Hints.of(result));
      statements.add(returns ? "return " : name + " = ");
      if (!returns) {
        parameters.add("out " + Syntax.declare(result.type(), name));
      }
    }
    Lines out = new Lines(0);
    out.comment(function.doc());
    Object type = returns ? function.results().getFirst().type() : "void";
    out.open(type + " " + symbols.name(function) + "(" + parameters + ")");
    new Statements(function.results(), varyings.readings(), expressions, forms, names, out)
        .writeAll();
    for (int i = 0; i < statements.size(); i++) {
      out.add(statements.get(i) + expressions.text(function.results().get(i)) + ";");
    }
    out.close();
    parts.add(new Part.Definition(symbols.name(function), out.toString()));
  }

  /** A name for a built-in or a function's parameter. */
  private String local(Value input, Names names) {
    Value model = input;
    // What a function merely captured is best called after what is passed.
    while (!Hints.isNamed(model) && arguments.containsKey(model)) {
      model = arguments.get(model);
    }
    String hint = Hints.of(model);
    // A built-in often shares its name with the uniform that it is read from.
    boolean clashes = model.expr() instanceof Expr.Input && !names.isFree(hint);
    return names.fresh(clashes ? "current_" + hint : hint);
  }

  /** What computing these reads that only a main function can. Callees must be declared. */
  private List<Value> localInputs(List<Value> outputs, Map<Value, String> given) {
    Set<Value> inputs = new LinkedHashSet<>();
    for (Value value : Walk.values(outputs, v -> !given.containsKey(v))) {
      if (value.expr() instanceof Expr.Call call) {
        inputs.addAll(symbols.handedTo(call.function()));
      } else if (isSupplied(value) && !reading(value.expr()).global()) {
        inputs.add(value);
      }
    }
    return List.copyOf(inputs);
  }

  private boolean isSupplied(Value value) {
    return value.isLeaf() && profile.readings().containsKey(value.expr());
  }

  private Reading reading(Expr leaf) {
    return requireNonNull(profile.readings().get(leaf));
  }

  /** How many varyings the built-ins take. */
  private int ownVaryings(List<Value> roots) {
    String readings =
        Walk.everything(roots).stream()
            .filter(this::isSupplied)
            .map(symbols::name)
            .collect(Collectors.joining(" "));
    return (int) parts.neededBy(readings).stream().filter(Part.Varying.class::isInstance).count();
  }
}
