package dev.cloudloom.importer.translate;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.grammar.Suggestions;
import dev.cloudloom.importer.flow.Definition;
import dev.cloudloom.importer.flow.Form;
import dev.cloudloom.importer.flow.Live;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Terms;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.syntax.Expr;
import dev.cloudloom.importer.syntax.Stmt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls the shader's functions. Each becomes a node when it is first called: the globals that it
 * reads are further inputs, and its {@code out} parameters and the globals that it writes are
 * further outputs.
 */
final class Functions {
  private static final int DEEPEST = 200;

  private final Translation translation;
  private final Map<String, List<Stmt.Function>> declared;
  private final IdentityHashMap<Stmt.Function, Signature> signatures = new IdentityHashMap<>();
  private final IdentityHashMap<Stmt.Function, Node> nodes = new IdentityHashMap<>();
  private final Set<Stmt.Function> running = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Stmt.Function> called = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The comments above a function that are not about it alone. */
  private final IdentityHashMap<Stmt.Function, List<String>> headings = new IdentityHashMap<>();

  private record Signature(Type result, List<Type> parameters) {}

  /**
   * The leaf that one of a node's inputs or outputs stands for.
   *
   * @param parameter its index, or -1 for a global or the result
   */
  private record Port(int parameter, @Nullable Variable global, int leaf) {}

  private record Node(Definition definition, List<Port> inputs, List<Port> outputs) {}

  Functions(Translation translation, Map<String, List<Stmt.Function>> declared) {
    this.translation = translation;
    this.declared = declared;
  }

  boolean has(String name) {
    return declared.containsKey(name);
  }

  boolean wasCalled(Stmt.Function function) {
    return called.contains(function);
  }

  void head(Stmt.Function function, List<String> heading) {
    headings.put(function, heading);
  }

  List<String> heading(Stmt.Function function) {
    return headings.getOrDefault(function, List.of());
  }

  Value call(Expr.Name name, List<Place> arguments) {
    List<Type> types = arguments.stream().map(argument -> argument.read().type()).toList();
    List<Stmt.Function> fitting =
        declared.getOrDefault(name.text(), List.of()).stream()
            .filter(function -> conversions(function, types) >= 0)
            .sorted(Comparator.comparingInt(function -> conversions(function, types)))
            .toList();
    translation.at(name.span());
    if ((fitting.isEmpty() || conversions(fitting.getFirst(), types) > 0)
        && Library.has(name.text(), types.size())) {
      return new Library(translation).call(name.text(), arguments);
    } else if (fitting.isEmpty()) {
      throw translation.terms.error(missing(name.text(), types));
    }
    Stmt.Function function = fitting.getFirst();
    boolean inline =
        translation.isPredefined(name.span())
            || arguments.stream()
                .flatMap(it -> it.read().leaves().stream())
                .anyMatch(translation::staysPut);
    return inline ? inline(function, arguments) : use(function, arguments);
  }

  private String missing(String name, List<Type> types) {
    if (has(name) || Library.names().contains(name)) {
      return "no function `"
          + name
          + "` takes ("
          + types.stream().map(Type::toString).collect(Collectors.joining(", "))
          + ")";
    }
    return "`"
        + name
        + "` is not defined here, nor a built-in that a graph can have"
        + Suggestions.didYouMean(
            name,
            Stream.concat(declared.keySet().stream(), Library.names().stream()).sorted().toList());
  }

  /** How many arguments have to be converted, or -1 if they do not fit. */
  private int conversions(Stmt.Function function, List<Type> arguments) {
    if (function.parameters().size() != arguments.size()) {
      return -1;
    }
    int count = 0;
    for (int i = 0; i < arguments.size(); i++) {
      Type wanted = signature(function).parameters().get(i);
      if (!wanted.equals(arguments.get(i))) {
        if (function.parameters().get(i).isOutput() || !Types.converts(arguments.get(i), wanted)) {
          return -1;
        }
        count++;
      }
    }
    return count;
  }

  private Signature signature(Stmt.Function function) {
    Signature signature = signatures.get(function);
    if (signature == null) {
      var types = new Types(translation);
      Scope caller = translation.body.scope;
      translation.body.scope = home(function);
      signature =
          new Signature(
              types.sized(types.resolve(function.result()), function.span()),
              function.parameters().stream()
                  .map(it -> types.sized(types.resolve(it.type()), it.span()))
                  .toList());
      translation.body.scope = caller;
      signatures.put(function, signature);
    }
    return signature;
  }

  private Scope home(Stmt.Function function) {
    return translation.isPredefined(function.span()) ? translation.predefined : translation.globals;
  }

  /** Runs a function's body as part of the current definition. */
  Value inline(Stmt.Function function, List<Place> arguments) {
    if (!wasCalled(function) && !heading(function).isEmpty()) {
      translation.comment(heading(function));
    }
    if (!wasCalled(function)
        && !function.doc().isEmpty()
        && !translation.isPredefined(function.span())) {
      translation.comment(function.doc());
    }
    List<Variable> parameters = new ArrayList<>();
    Value result = run(function, values(function, arguments), parameters);
    for (int i = 0; i < arguments.size(); i++) {
      if (function.parameters().get(i).isOutput()) {
        arguments.get(i).write(parameters.get(i).value);
      }
    }
    return result;
  }

  private List<Value> values(Stmt.Function function, List<Place> arguments) {
    List<Type> types = signature(function).parameters();
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Types(translation).convert(arguments.get(i).read(), types.get(i)))
        .toList();
  }

  private Value run(Stmt.Function function, List<Value> arguments, List<Variable> parameters) {
    if (!running.add(function)) {
      throw translation.terms.error(
          "`" + function.name() + "` calls itself, which neither GLSL nor a graph can do");
    } else if (running.size() > DEEPEST) {
      throw translation.terms.error("functions call one another more than 200 deep");
    }
    called.add(function);
    Body body = translation.body;
    Value unset =
        Value.of(
            signature(function).result(),
            "",
            it -> translation.terms.make(new Form.Unset(), it.type()));
    if (unset.leaves().stream().anyMatch(it -> it.type() instanceof Type.Sampler)) {
      throw translation.error(function.span(), "a function cannot return a texture");
    }
    var jumps = new Body.Jumps(body.flow.declare("", unset), translation.flag(), null, null);
    body.within(
        new Scope(home(function)),
        jumps,
        () -> {
          for (Stmt.Declaration parameter : function.parameters()) {
            Value given = arguments.get(parameters.size());
            parameters.add(
                body.declare(
                    parameter.name(),
                    parameter.is("out") ? translation.zero(given.type()) : given));
          }
          body.flow.catching(() -> new Statements(translation).block(function.body()));
        });
    running.remove(function);
    return jumps.result().value;
  }

  private Value use(Stmt.Function function, List<Place> arguments) {
    Terms terms = translation.terms;
    Node node = nodes.get(function);
    if (node == null) {
      node = terms.atTop(() -> define(function));
      nodes.put(function, node);
    }
    List<Value> values = new ArrayList<>(values(function, arguments));
    List<Term> operands = new ArrayList<>();
    for (Port port : node.inputs()) {
      Value from =
          port.global() == null
              ? values.get(port.parameter())
              : translation.visible(port.global()).value;
      operands.add(from.leaves().get(port.leaf()));
    }
    List<Term> results = node.definition().results();
    Term call =
        terms.make(
            new Form.Use(node.definition()),
            results.size() == 1 ? results.getFirst().type() : Type.Struct.VOID,
            operands);
    List<Term> result = new ArrayList<>();
    Map<Variable, Value> globals = new LinkedHashMap<>();
    for (int i = 0; i < results.size(); i++) {
      Term output =
          results.size() == 1 ? call : terms.make(new Form.Output(i), results.get(i).type(), call);
      Port port = node.outputs().get(i);
      if (port.global() != null) {
        Variable global = translation.visible(port.global());
        globals.put(
            global, globals.getOrDefault(global, global.value).withLeaf(port.leaf(), output));
      } else if (port.parameter() >= 0) {
        values.set(port.parameter(), values.get(port.parameter()).withLeaf(port.leaf(), output));
      } else {
        result.add(output);
      }
    }
    globals.forEach(translation.flow()::set);
    for (int i = 0; i < arguments.size(); i++) {
      if (function.parameters().get(i).isOutput()) {
        arguments.get(i).write(values.get(i));
      }
    }
    return new Value(signature(function).result(), result);
  }

  private Node define(Stmt.Function function) {
    Body caller = translation.body;
    var body = new Body(translation.terms, translation.globals, true);
    translation.body = body;
    List<Stmt.Declaration> declarations = function.parameters();
    List<Value> given =
        IntStream.range(0, declarations.size())
            .mapToObj(
                i ->
                    translation.given(
                        signature(function).parameters().get(i), declarations.get(i).name()))
            .toList();
    List<Variable> parameters = new ArrayList<>();
    Value result = run(function, given, parameters);
    translation.body = caller;

    Map<Port, Definition.Output> outputs = new LinkedHashMap<>();
    String resultName = result.type() instanceof Type.Struct ? "" : "result";
    changed(outputs, -1, null, resultName, null, result);
    for (int i = 0; i < given.size(); i++) {
      if (declarations.get(i).isOutput()) {
        changed(
            outputs, i, null, declarations.get(i).name(), given.get(i), parameters.get(i).value);
      }
    }
    body.captured.forEach(
        (global, own) ->
            changed(outputs, -1, global, global.name, own.inputs(), own.variable().value));

    Live live = Live.of(outputs.values().stream().map(Definition.Output::value).toList());
    Map<Port, Term> inputs = new LinkedHashMap<>();
    for (int i = 0; i < given.size(); i++) {
      boolean kept =
          !declarations.get(i).is("out") && !(given.get(i).type() instanceof Type.Struct);
      read(inputs, i, null, given.get(i), leaf -> kept || live.has(leaf));
    }
    body.captured.forEach((global, own) -> read(inputs, -1, global, own.inputs(), live::has));
    var definition =
        new Definition(
            name(function),
            Definition.commented(heading(function), function.doc()),
            List.copyOf(inputs.values()),
            List.copyOf(outputs.values()),
            body.comments,
            function.span());
    return new Node(definition, List.copyOf(inputs.keySet()), List.copyOf(outputs.keySet()));
  }

  private static void changed(
      Map<Port, Definition.Output> outputs,
      int parameter,
      @Nullable Variable global,
      String name,
      @Nullable Value before,
      Value after) {
    List<Type.Field> leaves = after.type().leaves(name);
    for (int i = 0; i < leaves.size(); i++) {
      if (before == null || before.leaves().get(i) != after.leaves().get(i)) {
        outputs.put(
            new Port(parameter, global, i),
            new Definition.Output(leaves.get(i).name(), after.leaves().get(i)));
      }
    }
  }

  private static void read(
      Map<Port, Term> inputs,
      int parameter,
      @Nullable Variable global,
      Value value,
      Predicate<Term> needed) {
    for (int i = 0; i < value.leaves().size(); i++) {
      if (needed.test(value.leaves().get(i))) {
        inputs.put(new Port(parameter, global, i), value.leaves().get(i));
      }
    }
  }

  /**
   * Overloads get their types in their names, since a graph would choose among them differently.
   */
  private String name(Stmt.Function function) {
    if (requireNonNull(declared.get(function.name())).size() == 1) {
      return function.name();
    }
    return signature(function).parameters().stream()
        .map(type -> "_" + type.toString().replaceAll("\\[.*", "s"))
        .distinct()
        .collect(Collectors.joining("", function.name(), ""));
  }
}
