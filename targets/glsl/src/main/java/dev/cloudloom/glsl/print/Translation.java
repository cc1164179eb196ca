package dev.cloudloom.glsl.print;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.Pipeline;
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
  private final List<Part> parts;

  /** The text by which the fragment stage reads each value that it is handed. */
  private final Map<Value, String> received = new HashMap<>();

  /** For each parameter of a function but its first, what some call passes. */
  private final Map<Value, Value> arguments = new HashMap<>();

  private final List<String> varyingNames = new ArrayList<>();
  private final Map<String, Set<String>> wordsByText = new HashMap<>();

  public Translation(Program program, Profile profile) {
    this.profile = profile;
    symbols = new Symbols(profile, program.parameters());
    parts = new ArrayList<>(profile.parts());
    List<Value> roots =
        Legalise.apply(Pipeline.withShortcuts(Pipeline.forShaders(program.roots())), profile);
    Set<Expr> perPixel =
        profile.readings().keySet().stream()
            .filter(leaf -> reading(leaf).vertex() == null)
            .collect(Collectors.toSet());
    handover = Handover.of(roots, perPixel, profile.varyings() - ownVaryings(roots));
    forms = new LoopForms(handover.roots());
    handover.varyings().forEach(this::declareVarying);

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
      symbols.declare(function, hint, localInputs(function.results(), received));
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

  /** The parts that some texts need, however indirectly, each after those that it needs itself. */
  public List<Part> partsOf(String... texts) {
    Set<String> mentioned = new HashSet<>();
    for (String text : texts) {
      mentioned.addAll(wordsOf(text));
    }
    List<Part> needed = new ArrayList<>();
    for (Part part : parts.reversed()) {
      if (mentioned.contains(part.name())) {
        needed.add(part);
        if (part instanceof Part.Definition definition) {
          mentioned.addAll(wordsOf(definition.text()));
        }
      }
    }
    return needed.reversed();
  }

  private Set<String> wordsOf(String text) {
    return wordsByText.computeIfAbsent(text, Translation::words);
  }

  /** The words of some code, its comments aside. */
  public static Set<String> words(String code) {
    Set<String> words = new HashSet<>();
    for (int start = 0, end; start < code.length(); start = Math.max(end, start + 1)) {
      end = start;
      while (end < code.length() && isWordPart(code.charAt(end))) {
        end++;
      }
      if (end > start) {
        words.add(code.substring(start, end));
      } else if (code.startsWith("//", start) || code.startsWith("/*", start)) {
        String closing = code.startsWith("//", start) ? "\n" : "*/";
        int at = code.indexOf(closing, start + 2);
        end = at < 0 ? code.length() : at + closing.length();
      }
    }
    return words;
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_';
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
    Statements body = main(List.of(discard, color), received, false, expressions, out);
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
    for (Part part : partsOf(fragment)) {
      if (part instanceof Part.Varying varying && varying.value() != null) {
        out.add(varying.name() + " = " + varying.value() + ";");
      }
    }
    if (!handover.varyings().isEmpty()) {
      out.comment("The same for every pixel, so computed here.");
    }
    Expressions expressions = new Expressions(symbols);
    Statements body = main(handover.values(), Map.of(), true, expressions, out);
    for (Value value : handover.values()) {
      if (Handover.isTable(value)) {
        body.collectInto(value, requireNonNull(received.get(value)));
      }
    }
    body.writeAll();
    for (int i = 0; i < varyingNames.size(); i++) {
      List<Value> values = handover.varyings().get(i);
      String text = values.stream().map(expressions::text).collect(Collectors.joining(", "));
      if (!Handover.isTable(values.getFirst())) {
        String whole = values.size() == 1 ? text : typeOf(values) + "(" + text + ")";
        out.add(varyingNames.get(i) + " = " + whole + ";");
      }
    }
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
    new Statements(function.results(), received, expressions, forms, names, out).writeAll();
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
    return (int) partsOf(readings).stream().filter(Part.Varying.class::isInstance).count();
  }

  private void declareVarying(List<Value> values) {
    boolean shared = values.size() > 1;
    String name = symbols.global(shared ? "v_frame" : "v_" + Hints.of(values.getFirst()));
    StringJoiner doc = new StringJoiner(", ");
    int offset = 0;
    for (Value value : values) {
      if (shared) {
        String components = "xyzw".substring(offset, offset + value.type().length());
        offset += components.length();
        received.put(value, name + "." + components);
        doc.add(components + ": " + Hints.of(value));
      } else {
        received.put(value, name);
      }
    }
    varyingNames.add(name);
    parts.add(new Part.Varying(name, typeOf(values), true, null, doc.toString()));
  }

  private static Type typeOf(List<Value> varying) {
    return varying.size() == 1
        ? varying.getFirst().type()
        : Scalar.FLOAT.times(Handover.width(varying));
  }
}
