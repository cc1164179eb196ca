package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.Definition;
import dev.cloudloom.importer.flow.Form;
import dev.cloudloom.importer.flow.Live;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Terms;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.syntax.Stmt;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a node of a function when it is first called. The globals that it reads are further inputs,
 * and its {@code out} parameters and the globals that it writes are further outputs.
 */
final class Nodes {
  private final Translation translation;
  private final Functions functions;
  private final IdentityHashMap<Stmt.Function, Node> nodes = new IdentityHashMap<>();

  /**
   * The leaf that one of a node's inputs or outputs stands for.
   *
   * @param parameter its index, or -1 for a global or the result
   */
  private record Port(int parameter, @Nullable Variable global, int leaf) {}

  private record Node(Definition definition, List<Port> inputs, List<Port> outputs) {}

  Nodes(Translation translation, Functions functions) {
    this.translation = translation;
    this.functions = functions;
  }

  Value call(Stmt.Function function, List<Place> arguments) {
    Terms terms = translation.terms;
    Node node = nodes.get(function);
    if (node == null) {
      node = terms.atTop(() -> define(function));
      nodes.put(function, node);
    }
    List<Value> values = new ArrayList<>(functions.values(function, arguments));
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
    return new Value(functions.signature(function).result(), result);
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
                        functions.signature(function).parameters().get(i),
                        declarations.get(i).name()))
            .toList();
    List<Variable> parameters = new ArrayList<>();
    Value result = functions.run(function, given, parameters);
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
            functions.name(function),
            Definition.commented(functions.heading(function), function.doc()),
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
}
