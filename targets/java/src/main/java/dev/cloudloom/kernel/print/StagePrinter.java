package dev.cloudloom.kernel.print;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.emit.Provenance;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Action.Stage;
import dev.cloudloom.kernel.plan.Action.Write;
import dev.cloudloom.kernel.plan.Location;
import dev.cloudloom.kernel.plan.Location.Slot;
import dev.cloudloom.kernel.plan.Space;
import dev.cloudloom.kernel.plan.VariableNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Prints one stage: its statements, in a loop over its lanes if it has any. */
final class StagePrinter implements OperationPrinter.Locals {
  /** A longer expression gets a variable, so that no line runs on. */
  private static final int LONGEST_TERM = 44;

  private final Stage stage;
  private final OperationPrinter operations;
  private final MemberNames symbols;
  private final Names names;
  private final Map<Value, JavaExpression> terms = new HashMap<>();
  private final Map<Value, Integer> uses = new HashMap<>();
  private final VariableNames hints;
  private final LaneIndices lanes;

  private final CodeBlock.Builder before = CodeBlock.builder();
  private final CodeBlock.Builder body = CodeBlock.builder();
  private final CodeBlock.Builder after = CodeBlock.builder();
  private boolean hasLocals;

  StagePrinter(
      Stage stage,
      OperationPrinter operations,
      MemberNames symbols,
      VariableNames hints,
      Names names) {
    this.hints = hints;
    this.stage = stage;
    this.operations = operations;
    this.symbols = symbols;
    this.names = names;
    List<Value> reads = new ArrayList<>(stage.outputs().keySet());
    stage.values().forEach(value -> reads.addAll(value.operands()));
    stage.writes().forEach(write -> reads.add(write.value()));
    switch (stage.runs()) {
      case Action.Compared runs -> reads.addAll(runs.reads());
      case Action.Tracked runs -> runs.perRun().forEach(value -> reads.addAll(value.operands()));
      case null -> {}
    }
    reads.forEach(read -> uses.merge(read, 1, Integer::sum));
    lanes = new LaneIndices(stage.space(), symbols, names, before, body);
  }

  /** Whether what was printed declares variables, and so needs a method to itself. */
  boolean hasLocals() {
    return hasLocals;
  }

  CodeBlock print() {
    if (stage.runs() instanceof Action.Tracked) {
      holdFields();
    }
    stage.values().forEach(value -> compute(value, "i"));
    switch (stage.runs()) {
      case Action.Compared runs -> compareKeys(runs);
      case Action.Tracked runs -> trackFloors(runs);
      case null -> {}
    }
    write();
    if (stage.space().equals(Space.UNIFORM)) {
      return body.build();
    }
    hasLocals = true;
    boolean fixed = !symbols.isTracked(stage.space());
    return before
        .beginControlFlow(
            "for (int i = 0$L; i < $L; $L)",
            fixed ? "" : ", count = " + symbols.count(stage.space()),
            fixed ? symbols.count(stage.space()) : "count",
            operations instanceof VectorPrinter ? "i += WIDTH" : "i++")
        .add(body.build())
        .endControlFlow()
        .add(after.build())
        .build();
  }

  /** C2 leaves field reads inside a loop that branches, and with them every bounds check. */
  private void holdFields() {
    before.addStatement("float[] floats = this.floats");
    if (Stream.concat(stage.inputs().values().stream(), stage.outputs().values().stream())
        .anyMatch(place -> place instanceof Slot slot && !slot.holdsFloats())) {
      before.addStatement("int[] ints = this.ints");
    }
    stage
        .inputs()
        .forEach(
            (value, place) -> {
              if (!(place instanceof Slot) && value.literal() == null) {
                JavaExpression field = symbols.term(place);
                terms.put(value, declare(before, "the_" + field, field));
              }
            });
  }

  private void compute(Value value, String lane) {
    List<JavaExpression> operands = value.operands().stream().map(this::term).toList();
    Provenance.spelling(value);
    JavaExpression term = operations.compute(value, operands, this);
    // The printer may have declared parts of it on the way.
    Provenance.spelling(value);
    Location output = stage.outputs().get(value);
    if (output instanceof Location.Field) {
      store(term, output, lane);
      terms.put(value, symbols.term(output));
      return;
    }
    if (value.name() != null
        || uses.getOrDefault(value, 0) > 1
        || term.text().length() > LONGEST_TERM) {
      term = named(hints.of(value), term);
    }
    keep(value, term, lane);
  }

  private void keep(Value value, JavaExpression term, String lane) {
    terms.put(value, term);
    Location output = stage.outputs().get(value);
    if (output != null) {
      store(term, output, lane);
    }
  }

  /** Every value is read before any is replaced. */
  private void write() {
    List<JavaExpression> values = new ArrayList<>();
    for (Write write : stage.writes()) {
      Location source = stage.inputs().get(write.value());
      boolean replaced =
          source instanceof Location.Field
              && stage.writes().stream().map(Write::place).anyMatch(source::equals);
      JavaExpression term = term(write.value());
      values.add(replaced ? declare(body, "old_" + term, term) : term);
    }
    for (int i = 0; i < values.size(); i++) {
      store(values.get(i), stage.writes().get(i).place(), "i");
    }
  }

  /** Without a branch, since a run's end cannot be predicted. The first vector starts one. */
  private void compareKeys(Action.Compared runs) {
    List<JavaExpression> now = new ArrayList<>();
    List<JavaExpression> last = new ArrayList<>();
    CodeBlock.Builder handOver = CodeBlock.builder();
    String above = null;
    for (Value key : runs.reads()) {
      JavaExpression term = named(hints.of(key), operations.stored(term(key)));
      now.add(term);
      Location place = stage.outputs().getOrDefault(key, stage.inputs().get(key));
      if (place instanceof Slot slot && slot.space().equals(stage.space())) {
        above = above != null ? above : lanes.index("above", "Math.max(i - WIDTH, 0)");
        last.add(
            named(
                "above_" + hints.of(key),
                operations.load(term.scalar(), lanes.offset(slot, above))));
      } else {
        JavaExpression zero =
            JavaExpression.atom(term.scalar() == Scalar.FLOAT ? "0f" : "0", term.scalar());
        last.add(declare(before, "above_" + hints.of(key), operations.stored(zero)));
        handOver.addStatement("$L = $L", last.getLast(), term);
      }
    }
    String changes = JavaText.fresh(names, "changes");
    String found = JavaText.fresh(names, "found");
    String tracker = symbols.of(runs.space());
    before.addStatement("int $L = 0", found);
    body.addStatement("int $L = $L", changes, operations.changes(now, last))
        .addStatement("$L[$L] = i", lanes.member(runs.space(), "starts"), found)
        .addStatement("$L += Math.min(Math.max($L, 1 - i), 1)", found, changes)
        .addStatement(
            "$L[i >> SHIFT] = ($L - 1) << SHIFT", lanes.member(runs.space(), "lanes"), found);
    body.add(handOver.build());
    after.addStatement("$L.count = $L << SHIFT", tracker, found);
  }

  /** No coordinate is in the cell NaN, so the first vector starts a run. */
  private void trackFloors(Action.Tracked runs) {
    List<Axis> axes = runs.floors().stream().map(this::axis).toList();
    List<JavaExpression> parts = axes.stream().map(Axis::part).toList();
    String run = JavaText.fresh(names, "current");
    before.addStatement("int $L = -WIDTH", run);
    // An `if` written as a loop, whose test is seen to go both ways. Where cells are tiny, C2 would
    // compile an `if` for one way alone, and at the first shared cell run it boxed for seconds.
    body.beginControlFlow(
        "for (boolean $1L = $2L; !$1L; $1L = true)",
        JavaText.fresh(names, "in_cell"),
        operations.areFractions(parts));
    body.addStatement("$L += WIDTH", run);
    for (Axis axis : axes) {
      JavaExpression cell = operations.compute(axis.floor(), List.of(axis.coordinate()), this);
      body.addStatement("$L = $L", axis.cell(), operations.stored(cell))
          .addStatement("$L = $L", axis.part(), operations.minus(axis.coordinate(), axis.cell()));
      keep(axis.floor(), axis.cell(), run);
    }
    runs.prologue().forEach(value -> compute(value, run));
    body.endControlFlow();
    for (Value fraction : runs.fractions()) {
      keep(fraction, parts.get(runs.floors().indexOf(fraction.operand(1))), "i");
    }
    body.addStatement("$L[i >> SHIFT] = $L", lanes.member(runs.space(), "lanes"), run);
    after.addStatement("$L.count = $L + WIDTH", symbols.of(runs.space()), run);
  }

  /** A tracked coordinate, with the variables for its run's cell and for how far in it lies. */
  private record Axis(
      Value floor, JavaExpression coordinate, JavaExpression cell, JavaExpression part) {}

  private Axis axis(Value floor) {
    JavaExpression coordinate = named(hints.of(floor.operand(0)), term(floor.operand(0)));
    JavaExpression none = operations.stored(JavaExpression.atom("Float.NaN", Scalar.FLOAT));
    JavaExpression cell = declare(before, hints.of(floor), none);
    return new Axis(
        floor, coordinate, cell, declare(body, "part", operations.minus(coordinate, cell)));
  }

  private void store(JavaExpression term, Location place, String lane) {
    String statement =
        place instanceof Slot slot
            ? operations.store(term, lanes.offset(slot, lane))
            : symbols.term(place) + " = " + term;
    body.addStatement("$L", statement);
    Provenance.wrote(statement + ";");
  }

  private JavaExpression term(Value value) {
    JavaExpression known = terms.get(value);
    if (known == null) {
      Location place = requireNonNull(stage.inputs().get(value));
      known = place instanceof Slot slot ? named(hints.of(value), load(slot)) : symbols.term(place);
      terms.put(value, known);
    }
    return known;
  }

  /** A vector's lanes lie in one row, so they share a row's value. */
  private JavaExpression load(Slot slot) {
    String offset = lanes.offset(slot, lanes.lane(slot.space()));
    boolean shared = slot.space().equals(Space.ROWS) && !stage.space().equals(Space.ROWS);
    return (shared ? new ScalarPrinter(symbols.runtime()) : operations).load(slot.scalar(), offset);
  }

  @Override
  public JavaExpression named(String hint, JavaExpression term) {
    return term.binding() == JavaExpression.Precedence.ATOM ? term : declare(body, hint, term);
  }

  @Override
  public JavaExpression variable(String hint, JavaExpression term) {
    return declare(body, hint, term);
  }

  @Override
  public void when(String condition, String... statements) {
    body.beginControlFlow("if ($L)", condition);
    Stream.of(statements).forEach(statement -> body.addStatement("$L", statement));
    body.endControlFlow();
  }

  private JavaExpression declare(CodeBlock.Builder code, String hint, JavaExpression term) {
    String name = JavaText.fresh(names, hint);
    code.addStatement("$L $L =$W$L", operations.type(term), name, term);
    Provenance.wrote(operations.type(term) + " " + name + " = " + term + ";");
    hasLocals = true;
    return new JavaExpression(name, JavaExpression.Precedence.ATOM, term.scalar(), term.form());
  }
}
