package dev.cloudloom.kernel.print;

import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.emit.Provenance;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Action.Move;
import dev.cloudloom.kernel.plan.Action.Stage;
import dev.cloudloom.kernel.plan.Location;
import dev.cloudloom.kernel.plan.Location.Slot;
import dev.cloudloom.kernel.plan.Space;
import dev.cloudloom.kernel.plan.StagePattern;
import dev.cloudloom.kernel.plan.VariableNames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints actions as control flow around calls of stages. Control flow declares no variables, so any
 * part of it can move to a method of its own, and no method grows too large to be compiled.
 */
final class ActionPrinter {
  private static final int MOST_STATEMENTS = 150;

  private final Supplier<OperationPrinter> onLanes;
  private final VariableNames hints;
  private final ScalarPrinter scalars;
  private final MemberNames symbols;
  private final Names names;
  private final Function<Stage, @Nullable SharedStageMethod> sharedMethods;
  private final @Nullable ColdStages coldStages;
  private final List<MethodSpec> methods = new ArrayList<>();

  /** Whole statements, and about how many. */
  private record Statements(CodeBlock code, int size) {}

  ActionPrinter(
      Supplier<OperationPrinter> onLanes,
      ScalarPrinter scalars,
      MemberNames symbols,
      VariableNames hints,
      Names names,
      List<List<StagePattern>> twins) {
    this(onLanes, scalars, symbols, hints, names, twins, null);
  }

  /** With {@code coldStages}, each loop on vectors is interpreted until the JIT has compiled it. */
  ActionPrinter(
      Supplier<OperationPrinter> onLanes,
      ScalarPrinter scalars,
      MemberNames symbols,
      VariableNames hints,
      Names names,
      List<List<StagePattern>> twins,
      @Nullable ColdStages coldStages) {
    this.coldStages = coldStages;
    this.hints = hints;
    this.scalars = scalars;
    sharedMethods = SharedStageMethod.of(twins, symbols);
    this.onLanes = onLanes;
    this.symbols = symbols;
    this.names = names;
  }

  CodeBlock print(List<Action> actions) {
    return joined(pieces(actions)).code();
  }

  /** The methods that what has been printed calls. */
  List<MethodSpec> methods() {
    return methods;
  }

  private List<Statements> pieces(List<Action> actions) {
    return actions.stream().map(this::piece).collect(Collectors.toCollection(ArrayList::new));
  }

  private Statements piece(Action action) {
    return switch (action) {
      case Stage stage -> stage(stage);
      case Action.FindBands bands -> findBands(bands);
      case Action.Difference(Slot of, Slot to, boolean across) ->
          statement(call("difference", symbols.start(of), symbols.start(to), across));
      case Action.ExactSine(Slot of, Slot to, boolean cosine) ->
          statement(
              call(
                  symbols.runtime().sines(),
                  "floats",
                  symbols.start(of),
                  symbols.start(to),
                  symbols.count(of.space()),
                  cosine,
                  "doubles"));
      case Action.Guard guard -> block("if (" + test(guard) + ")", pieces(guard.body()));
      case Action.Pack pack -> pack(pack);
      case Action.LookUp lookUp -> lookUp(lookUp);
      case Action.Repeat repeat -> repeat(repeat);
      case Action.Collect(Location table, Location counter, Location entry) ->
          statement(
              symbols.term(table)
                  + "["
                  + symbols.term(counter)
                  + "] = "
                  + scalars.stored(symbols.term(entry)));
      case Action.DivergentLoop divergent -> divergentLoop(divergent);
      case Action.Deliver deliver -> deliver(deliver);
    };
  }

  private Statements stage(Stage stage) {
    SharedStageMethod shared = sharedMethods.apply(stage);
    if (shared != null) {
      return call(shared, stage);
    }
    StagePrinter printer = printer(stage, symbols, names.nested());
    CodeBlock code = printer.print();
    if (!printer.hasLocals()) {
      return new Statements(code, stage.values().size() + stage.writes().size());
    }
    MethodSpec method = declared(title(stage), code);
    addStage(method, stage, symbols);
    return statement(method.name() + "()");
  }

  private void addStage(MethodSpec method, Stage stage, MemberNames inScope) {
    methods.add(
        coldStages == null || isScalar(stage) ? method : coldStages.add(method, stage, inScope));
  }

  private static boolean isScalar(Stage stage) {
    return stage.laneByLane() || stage.space().equals(Space.UNIFORM);
  }

  private StagePrinter printer(Stage stage, MemberNames inScope, Names locals) {
    OperationPrinter operations = isScalar(stage) ? scalars : onLanes.get();
    return new StagePrinter(stage, operations, inScope, hints, locals);
  }

  /** The first of a shared method's stages gives it its code and its names. */
  private Statements call(SharedStageMethod shared, Stage stage) {
    if (shared.isDeclared()) {
      stage.values().forEach(Provenance::spelling);
      Provenance.wrote(shared.call(stage) + ";");
    } else {
      String name = JavaText.fresh(names, title(stage));
      Names locals = names.nested();
      MemberNames inScope = shared.scope(locals, hints);
      addStage(shared.declare(name, printer(stage, inScope, locals).print()), stage, inScope);
    }
    return statement(shared.call(stage));
  }

  /** A stage's name, taken from the last thing that it does. */
  private String title(Stage stage) {
    if (stage.runs() != null) {
      return "find_" + symbols.of(stage.runs().space());
    }
    boolean copies = stage.values().isEmpty();
    String verb = copies ? "copy_" : "compute_";
    String subject =
        hints.subject(copies ? stage.writes().getLast().value() : stage.values().getLast());
    return switch (stage.space().kind()) {
      case COLUMNS, ROWS -> verb + subject + "_by_" + stage.space().name();
      case BANDS -> verb + subject + "_by_band";
      case RUNS -> verb + subject + "_by_run";
      case CELLS -> verb + subject + "_by_cell";
      case UNIFORM, TILE, ENTRIES, TAKEN, LIVE -> verb + subject;
    };
  }

  private Statements findBands(Action.FindBands bands) {
    String changes =
        bands.keys().stream()
            .map(
                key ->
                    call("Bands.changes", OperationPrinter.array(key.scalar()), symbols.start(key)))
            .collect(Collectors.joining(" | "));
    return statement(call(symbols.of(bands.space()) + ".find", changes.isEmpty() ? "0" : changes));
  }

  private String test(Action.Guard guard) {
    return guard.condition() instanceof Slot slot
        ? call("any", symbols.start(slot), guard.wanted(), symbols.count(slot.space()))
        : (guard.wanted() ? "" : "!") + symbols.term(guard.condition());
  }

  private Statements pack(Action.Pack pack) {
    String lanes = symbols.of(pack.space());
    List<Statements> body = new ArrayList<>(moves(lanes + ".gather", pack.inputs()));
    body.addAll(pieces(pack.body()));
    body.addAll(moves(lanes + ".scatter", pack.outputs()));
    String start = symbols.start(pack.condition());
    String count = symbols.count(pack.space().parent());
    return block("if (" + call(lanes + ".select", "ints", start, pack.wanted(), count) + ")", body);
  }

  private Statements lookUp(Action.LookUp lookUp) {
    String cells = symbols.of(lookUp.space());
    StringBuilder table = new StringBuilder(cells);
    List<Statements> body = new ArrayList<>();
    for (Move key : lookUp.keys()) {
      table.append(call(".key", symbols.start(key.from())));
      body.add(statement(call(cells + ".gather", body.size(), "floats", symbols.start(key.to()))));
    }
    body.addAll(pieces(lookUp.body()));
    String count = symbols.count(lookUp.space().parent());
    List<Statements> all = new ArrayList<>();
    all.add(block("if (" + call(table + ".find", "floats", count, "frameNumber()") + ")", body));
    all.addAll(moves(cells + ".scatter", lookUp.results()));
    return joined(all);
  }

  private Statements repeat(Action.Repeat repeat) {
    List<Statements> body = pieces(repeat.body());
    if (repeat.until() != null) {
      body =
          List.of(
              joined(body), block("if (" + symbols.term(repeat.until()) + ")", statement("break")));
    }
    JavaExpression counter = symbols.term(repeat.counter());
    return counted(counter, counter + " < " + symbols.term(repeat.count()), together(body));
  }

  private Statements divergentLoop(Action.DivergentLoop divergent) {
    String lanes = symbols.of(divergent.space());
    List<Statements> keep = new ArrayList<>();
    for (Slot slot : divergent.kept()) {
      keep.add(
          statement(
              call(lanes + ".keep", OperationPrinter.array(slot.scalar()), symbols.start(slot))));
    }
    List<Statements> leave = new ArrayList<>(moves(lanes + ".retire", divergent.results()));
    leave.add(block("if (" + lanes + ".shrink())", keep));
    List<Statements> body = pieces(divergent.body());
    body.add(
        block(
            "if (" + call(lanes + ".finish", "ints", symbols.start(divergent.done())) + ")",
            leave));
    return together(
        List.of(
            statement(call(lanes + ".start", symbols.count(divergent.space().parent()))),
            counted(symbols.term(divergent.counter()), lanes + ".count > 0", joined(body))));
  }

  private Statements deliver(Action.Deliver deliver) {
    List<Statements> argb = pieces(deliver.forArgb());
    argb.add(statement(call("writeArgb", symbols.start(deliver.argb()))));
    List<Statements> rgba = pieces(deliver.forRgba());
    rgba.add(statement(call("writeRgba", deliver.rgba().stream().map(symbols::start).toArray())));
    return new Statements(
        CodeBlock.builder()
            .beginControlFlow("if (wantsArgb())")
            .add(together(argb).code())
            .nextControlFlow("else")
            .add(together(rgba).code())
            .endControlFlow()
            .build(),
        argb.size() + rgba.size());
  }

  private List<Statements> moves(String method, List<Move> moves) {
    List<Statements> pieces = new ArrayList<>();
    for (Move move : moves) {
      String array = OperationPrinter.array(move.from().scalar());
      pieces.add(
          statement(call(method, array, symbols.start(move.from()), symbols.start(move.to()))));
    }
    return pieces;
  }

  private static String call(String method, Object... arguments) {
    return Stream.of(arguments)
        .map(Object::toString)
        .collect(Collectors.joining(", ", method + "(", ")"));
  }

  private static Statements statement(String text) {
    return new Statements(CodeBlock.builder().addStatement("$L", text).build(), 1);
  }

  private static Statements counted(JavaExpression counter, String test, Statements body) {
    return block("for (" + counter + " = 0; " + test + "; " + counter + "++)", body);
  }

  private Statements block(String head, List<Statements> body) {
    return block(head, joined(body));
  }

  private static Statements block(String head, Statements body) {
    return new Statements(
        CodeBlock.builder().beginControlFlow("$L", head).add(body.code()).endControlFlow().build(),
        body.size() + 1);
  }

  /** The pieces in order, moved to methods if they are too many. */
  private Statements joined(List<Statements> pieces) {
    if (pieces.stream().mapToInt(Statements::size).sum() <= MOST_STATEMENTS) {
      return together(pieces);
    }
    List<Statements> calls = new ArrayList<>();
    for (int start = 0, end = 0; start < pieces.size(); start = end) {
      for (int size = 0; end < pieces.size() && size < MOST_STATEMENTS; end++) {
        size += pieces.get(end).size();
      }
      calls.add(method("run_part", together(pieces.subList(start, end)).code()));
    }
    return joined(calls);
  }

  private static Statements together(List<Statements> pieces) {
    CodeBlock.Builder code = CodeBlock.builder();
    pieces.forEach(piece -> code.add(piece.code()));
    return new Statements(code.build(), pieces.stream().mapToInt(Statements::size).sum());
  }

  private Statements method(String hint, CodeBlock code) {
    MethodSpec method = declared(hint, code);
    methods.add(method);
    return statement(method.name() + "()");
  }

  private MethodSpec declared(String hint, CodeBlock code) {
    String name = JavaText.fresh(names, hint);
    return MethodSpec.methodBuilder(name).addModifiers(PRIVATE).addCode(code).build();
  }
}
