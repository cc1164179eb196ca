package dev.cloudloom.importer.translate;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.grammar.Suggestions;
import dev.cloudloom.importer.flow.Form;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.syntax.Expr;
import dev.cloudloom.importer.syntax.Stmt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses among the shader's functions and GLSL's own, and runs the shader's. */
final class Functions {
  private static final int DEEPEST = 200;

  private final Translation translation;
  private final Map<String, List<Stmt.Function>> declared;
  private final IdentityHashMap<Stmt.Function, Signature> signatures = new IdentityHashMap<>();
  private final Nodes nodes;
  private final Set<Stmt.Function> running = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Stmt.Function> called = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The comments above a function that are not about it alone. */
  private final IdentityHashMap<Stmt.Function, List<String>> headings = new IdentityHashMap<>();

  record Signature(Type result, List<Type> parameters) {}

  Functions(Translation translation, Map<String, List<Stmt.Function>> declared) {
    this.translation = translation;
    this.declared = declared;
    nodes = new Nodes(translation, this);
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
      throw translation.terms.miscounted(missing(name.text(), types));
    }
    Stmt.Function function = fitting.getFirst();
    boolean inline =
        translation.isPredefined(name.span())
            || arguments.stream()
                .flatMap(it -> it.read().leaves().stream())
                .anyMatch(translation::staysPut);
    return inline ? inline(function, arguments) : nodes.call(function, arguments);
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

  Signature signature(Stmt.Function function) {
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

  List<Value> values(Stmt.Function function, List<Place> arguments) {
    List<Type> types = signature(function).parameters();
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Types(translation).convert(arguments.get(i).read(), types.get(i)))
        .toList();
  }

  /** Runs a body, and adds its parameters to a list, from which their last values can be read. */
  Value run(Stmt.Function function, List<Value> arguments, List<Variable> parameters) {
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
          body.flow.catching(
              () -> {
                new Statements(translation).block(function.body());
                if (!body.flow.isDead()) {
                  body.flow.set(jumps.result(), translation.zero(unset.type()));
                }
              });
        });
    running.remove(function);
    return jumps.result().value;
  }

  /**
   * Overloads get their types in their names, since a graph would choose among them differently.
   */
  String name(Stmt.Function function) {
    if (requireNonNull(declared.get(function.name())).size() == 1) {
      return function.name();
    }
    return signature(function).parameters().stream()
        .map(type -> "_" + type.toString().replaceAll("\\[.*", "s"))
        .distinct()
        .collect(Collectors.joining("", function.name(), ""));
  }
}
