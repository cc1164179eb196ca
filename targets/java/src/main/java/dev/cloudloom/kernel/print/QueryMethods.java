package dev.cloudloom.kernel.print;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Query;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.javagen.ParameterFields;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.plan.BatchPlan;
import dev.cloudloom.kernel.plan.QueryPlan;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A query's public methods: one for a single call, and one for a batch. */
final class QueryMethods {
  private static final String THREADS =
      "\n<p>It needs no frame to be drawn. Any threads may call it at once, while none sets a parameter\nor advances the clock. Drawing with OpenGL advances it.\n";
  private static final String NOW =
      "\n<p>It answers for the time of the latest frame or advance, and at first for 0.\n";

  private final QueryPlan plan;
  private final Query query;
  private final String method;
  private final String singleClass;
  private final String batchClass;

  /** Made before the class's other members are named, so that the methods get the query's name. */
  QueryMethods(QueryPlan plan, Names names) {
    this.plan = plan;
    this.query = plan.query();
    method = JavaText.fresh(names, query.name());
    singleClass = names.fresh(Names.pascal(query.name() + "_query"), "");
    batchClass = names.fresh(Names.pascal(query.name() + "_batch"), "");
  }

  void addTo(
      TypeSpec.Builder kernel,
      Flavour flavour,
      ParameterFields parameters,
      ClockMembers clock,
      Names names,
      RuntimeClasses runtime) {
    QueryWorker worker =
        QueryWorker.of(singleClass, query.arguments(), plan.plan().ir(), clock, names);
    ScalarWork work = addScalarWork(worker, parameters, runtime);
    kernel.addType(worker.type().build());
    CodeBlock create = CodeBlock.of("var query = new $N();\n", worker.name());
    CodeBlock opening = opening(parameters, create, worker, clock);
    FloatTime.addWith(single(opening, worker, work), kernel);
    if (plan.batch().isPresent()) {
      BatchPlan lanes = plan.batch().get();
      List<Query.Argument> shared =
          query.arguments().stream().filter(Query.Argument::perFrame).toList();
      QueryWorker tiled = QueryWorker.of(batchClass, shared, lanes.plan().ir(), clock, names);
      QueryBatch batch = new QueryBatch(lanes, tiled, kernel, flavour, parameters, names, runtime);
      CodeBlock borrowing = opening(parameters, batch.borrow(), tiled, clock);
      FloatTime.addWith(batched(borrowing, tiled, batch.answer()), kernel);
    } else if (!query.perEntryArguments().isEmpty()) {
      FloatTime.addWith(batched(opening, worker, oneByOne(worker, work)), kernel);
    }
  }

  /** A worker's method that answers once, and the expressions that then hold the answer. */
  private record ScalarWork(String run, List<String> results) {}

  private ScalarWork addScalarWork(
      QueryWorker worker, ParameterFields parameters, RuntimeClasses runtime) {
    TypeSpec.Builder type = worker.type();
    String run = JavaText.fresh(worker.scope(), "run");
    Map<Parameter, List<String>> inputs = worker.inputs();
    MemberNames symbols =
        new MemberNames(
            plan.plan(),
            worker.scope(),
            runtime,
            each -> inputs.containsKey(each) ? inputs.get(each) : parameters.components(each));
    ActionPrinter printer =
        new ActionPrinter(
            () -> new ScalarPrinter(runtime),
            new ScalarPrinter(runtime),
            symbols,
            plan.plan().hints(),
            worker.scope(),
            List.of());
    type.addMethod(
            MethodSpec.methodBuilder(run).addCode(printer.print(plan.plan().frame())).build())
        .addMethods(printer.methods());
    List<String> results =
        plan.results().stream().map(place -> "query." + symbols.term(place)).toList();
    symbols.declare(type, type);
    WorkPrinter.requireRoom(
        printer.methods().size() + plan.plan().fields().size(), symbols.numberCount(), 0);
    return new ScalarWork(run, results);
  }

  private MethodSpec single(CodeBlock opening, QueryWorker worker, ScalarWork work) {
    MethodSpec.Builder single = start(opening, "");
    query.arguments().forEach(argument -> takeOne(single, argument, worker));
    single.addJavadoc("@return the query's value\n").addStatement("query.$N()", work.run());
    TypeName element = element(query.value().type());
    List<String> results = work.results();
    return results.size() == 1
        ? single.returns(element).addStatement("return $L", results.getFirst()).build()
        : single
            .returns(ArrayTypeName.of(element))
            .addStatement("return new $T[] {$L}", element, String.join(", ", results))
            .build();
  }

  private MethodSpec batched(CodeBlock opening, QueryWorker worker, CodeBlock answer) {
    MethodSpec.Builder batch =
        start(
            opening,
            "\n<p>Answers for the first {@code count} entries of each array, in which a vector's components\nfollow each other. An array that is too short is refused before anything is written.\n");
    for (Query.Argument argument : query.arguments()) {
      Parameter parameter = argument.parameter();
      if (argument.perFrame()) {
        takeOne(batch, argument, worker);
      } else {
        takeArray(batch, Names.camel(parameter.name()), parameter.type());
      }
    }
    takeArray(batch, "results", query.value().type());
    return batch
        .addJavadoc("@param count how many entries to answer for\n")
        .addParameter(int.class, "count")
        .addCode(answer)
        .build();
  }

  /** A batch in a class that has no tiles. */
  private CodeBlock oneByOne(QueryWorker worker, ScalarWork work) {
    CodeBlock.Builder loop =
        CodeBlock.builder().beginControlFlow("for (int i = 0; i < count; i++)");
    for (Query.Argument argument : query.perEntryArguments()) {
      List<String> fields = worker.fields(argument.parameter());
      for (int i = 0; i < fields.size(); i++) {
        loop.addStatement("query.$N = $L", fields.get(i), entry(argument.parameter(), i));
      }
    }
    loop.addStatement("query.$N()", work.run());
    for (int i = 0; i < work.results().size(); i++) {
      loop.addStatement("$L = $L", result(i, work.results().size()), work.results().get(i));
    }
    return loop.endControlFlow().build();
  }

  /** A component of entry {@code i}, in a batched method's array for an argument. */
  static String entry(Parameter argument, int component) {
    return Names.camel(argument.name()) + "[" + index(component, argument.type().length()) + "]";
  }

  /** The same in its array of results. */
  static String result(int component, int width) {
    return "results[" + index(component, width) + "]";
  }

  private MethodSpec.Builder start(CodeBlock opening, String more) {
    return MethodSpec.methodBuilder(method)
        .addJavadoc(
            JavaText.javadoc(
                query.doc().isBlank() ? "The query " + query.name() + "." : query.doc()))
        .addJavadoc(more + (query.takesTime() ? "" : NOW) + THREADS + "\n")
        .addModifiers(PUBLIC)
        .addCode(opening);
  }

  /** Gets a worker, and gives it the clock's time if the caller gives none. */
  private CodeBlock opening(
      ParameterFields parameters, CodeBlock get, QueryWorker worker, ClockMembers clock) {
    CodeBlock.Builder code = CodeBlock.builder();
    query.sceneCamera().ifPresent(camera -> code.add(requireSet(parameters, camera)));
    code.add(get);
    if (!query.takesTime()) {
      code.addStatement("query.$N(this.$N)", worker.setTime(), clock.now());
    }
    return code.build();
  }

  /** Until a game sets the camera it is the preview's, from which the answer would be wrong. */
  private CodeBlock requireSet(ParameterFields parameters, Parameter camera) {
    return CodeBlock.builder()
        .beginControlFlow("if (!$N)", parameters.isSet(camera))
        .addStatement(
            "throw new IllegalStateException($S)",
            method + " depends on the camera; call " + parameters.setter(camera) + " first")
        .endControlFlow()
        .build();
  }

  private void takeOne(MethodSpec.Builder to, Query.Argument argument, QueryWorker worker) {
    Parameter parameter = argument.parameter();
    if (argument.isTime()) {
      to.addJavadoc("@param time in seconds\n")
          .addParameter(double.class, "time")
          .addStatement("query.$N(time)", worker.setTime());
      return;
    }
    List<String> components = components(parameter);
    for (int i = 0; i < components.size(); i++) {
      String name = Names.camel(components.get(i));
      String part = components.size() == 1 ? "" : "the " + "xyzw".charAt(i) + " of ";
      to.addJavadoc("@param $N $Lthe graph's {@code $L}\n", name, part, parameter.name())
          .addParameter(element(parameter.type()), name)
          .addStatement("query.$N = $N", worker.fields(parameter).get(i), name);
    }
  }

  private static void takeArray(MethodSpec.Builder to, String name, Type type) {
    to.addJavadoc(
            "@param $N $L for each entry\n",
            name,
            type.isScalar() ? "one" : type.length() + " components")
        .addParameter(ArrayTypeName.of(element(type)), name)
        .addStatement(
            "$T.checkFromIndexSize(0, count, $N.length$L)",
            Objects.class,
            name,
            type.isScalar() ? "" : " / " + type.length());
  }

  /** The first argument's components are plain x, y and z. */
  private List<String> components(Parameter parameter) {
    if (parameter.type().isScalar()) {
      return List.of(parameter.name());
    }
    String prefix =
        parameter.equals(query.arguments().getFirst().parameter()) ? "" : parameter.name() + "_";
    return List.of("x", "y", "z", "w").subList(0, parameter.type().length()).stream()
        .map(axis -> prefix + axis)
        .toList();
  }

  private static String index(int component, int width) {
    return width == 1 ? "i" : width + " * i" + (component == 0 ? "" : " + " + component);
  }

  private static TypeName element(Type type) {
    return JavaText.type(type.scalar());
  }
}
