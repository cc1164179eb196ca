package dev.cloudloom.kernel.print;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.emit.Provenance;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.kernel.plan.Action.Runs;
import dev.cloudloom.kernel.plan.Action.Stage;
import dev.cloudloom.kernel.plan.Action.Write;
import dev.cloudloom.kernel.plan.Place;
import dev.cloudloom.kernel.plan.Place.Slot;
import dev.cloudloom.kernel.plan.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints one stage: its statements, in a loop over its lanes if it has any. */
final class StagePrinter implements Dialect.Locals {
  /** A longer expression gets a variable, so that no line runs on. */
  private static final int LONGEST_TERM = 44;

  private final Stage stage;
  private final Dialect dialect;
  private final Symbols symbols;
  private final Names names;
  private final Map<Value, Term> terms = new HashMap<>();
  private final Map<Value, Integer> uses = new HashMap<>();
  private final Map<Space, String> lanes = new HashMap<>();
  private final CodeBlock.Builder before = CodeBlock.builder();
  private final CodeBlock.Builder body = CodeBlock.builder();
  private final CodeBlock.Builder after = CodeBlock.builder();
  private boolean hasLocals;

  StagePrinter(Stage stage, Dialect dialect, Symbols symbols, Names names) {
    this.stage = stage;
    this.dialect = dialect;
    this.symbols = symbols;
    this.names = names;
    List<Value> reads = new ArrayList<>(stage.outputs().keySet());
    stage.values().forEach(value -> reads.addAll(value.operands()));
    stage.writes().forEach(write -> reads.add(write.value()));
    if (stage.runs() != null) {
      reads.addAll(stage.runs().keys());
    }
    reads.forEach(read -> uses.merge(read, 1, Integer::sum));
    lanes.put(stage.space(), "i");
  }

  /** Whether what was printed declares variables, and so needs a method to itself. */
  boolean hasLocals() {
    return hasLocals;
  }

  CodeBlock print() {
    stage.values().forEach(this::compute);
    if (stage.runs() != null) {
      findRuns(stage.runs());
    }
    write();
    if (stage.space().equals(Space.UNIFORM)) {
      return body.build();
    }
    hasLocals = true;
    return before
        .beginControlFlow(
            "for (int i = 0; i < $L; $L)",
            symbols.count(stage.space()),
            dialect instanceof Vectors ? "i += WIDTH" : "i++")
        .add(body.build())
        .endControlFlow()
        .add(after.build())
        .build();
  }

  private void compute(Value value) {
    List<Term> operands = value.operands().stream().map(this::term).toList();
    Provenance.spelling(value);
    Term term = dialect.compute(value, operands, this);
    // The dialect may have declared parts of it on the way.
    Provenance.spelling(value);
    Place output = stage.outputs().get(value);
    if (output instanceof Place.Field) {
      store(term, output);
      terms.put(value, symbols.term(output));
      return;
    }
    if (value.name() != null
        || uses.getOrDefault(value, 0) > 1
        || term.text().length() > LONGEST_TERM) {
      term = named(hint(value), term);
    }
    terms.put(value, term);
    if (output != null) {
      store(term, output);
    }
  }

  /** Every value is read before any is replaced. */
  private void write() {
    List<Term> values = new ArrayList<>();
    for (Write write : stage.writes()) {
      Place source = stage.inputs().get(write.value());
      boolean replaced =
          source instanceof Place.Field
              && stage.writes().stream().map(Write::place).anyMatch(source::equals);
      Term term = term(write.value());
      values.add(replaced ? declare(body, "old_" + term, term) : term);
    }
    for (int i = 0; i < values.size(); i++) {
      store(values.get(i), stage.writes().get(i).place());
    }
  }

  /** Without a branch, since a run's end cannot be predicted. The first vector starts one. */
  private void findRuns(Runs runs) {
    List<Term> now = new ArrayList<>();
    List<Term> last = new ArrayList<>();
    for (Value key : runs.keys()) {
      Term term = named(hint(key), dialect.stored(term(key)));
      Term zero = Term.atom(term.scalar() == Scalar.FLOAT ? "0f" : "0", term.scalar());
      now.add(term);
      last.add(declare(before, "last_" + hint(key), dialect.stored(zero)));
    }
    String changes = JavaText.fresh(names, "changes");
    String found = JavaText.fresh(names, "found");
    String tracker = symbols.of(runs.space());
    before.addStatement("int $L = 0", found);
    body.addStatement("int $L = $L", changes, dialect.changes(now, last))
        .addStatement("$L.starts[$L] = i", tracker, found)
        .addStatement("$L += Math.min(Math.max($L, 1 - i), 1)", found, changes)
        .addStatement("$L.lanes[i >> SHIFT] = ($L - 1) << SHIFT", tracker, found);
    for (int i = 0; i < now.size(); i++) {
      body.addStatement("$L = $L", last.get(i), now.get(i));
    }
    after.addStatement("$L.count = $L << SHIFT", tracker, found);
  }

  private void store(Term term, Place place) {
    String statement =
        place instanceof Slot slot
            ? dialect.store(term, offset(slot, "i"))
            : symbols.term(place) + " = " + term;
    body.addStatement("$L", statement);
    Provenance.wrote(statement + ";");
  }

  private Term term(Value value) {
    Term known = terms.get(value);
    if (known == null) {
      Place place = requireNonNull(stage.inputs().get(value));
      known = place instanceof Slot slot ? named(hint(value), load(slot)) : symbols.term(place);
      terms.put(value, known);
    }
    return known;
  }

  /** A vector's lanes lie in one row, so they share a row's value. */
  private Term load(Slot slot) {
    String offset = offset(slot, lane(slot.space()));
    boolean shared = slot.space().equals(Space.ROWS) && !stage.space().equals(Space.ROWS);
    return (shared ? new Scalars() : dialect).load(slot.scalar(), offset);
  }

  private String offset(Slot slot, String lane) {
    String start = symbols.start(slot);
    return start.equals("0") ? lane : start + " + " + lane;
  }

  /** The variable that holds the first lane of a space that stands for this stage's current one. */
  private String lane(Space space) {
    String known = lanes.get(space);
    if (known != null) {
      return known;
    }
    Space child = stage.space();
    while (child.kind() == Space.Kind.RUNS && !child.parent().equals(space)) {
      child = child.parent();
    }
    String lane;
    if (child.kind() == Space.Kind.RUNS) {
      lane = index("lane", symbols.of(child) + ".starts[" + lane(child) + " >> SHIFT]");
    } else if (space.equals(Space.COLUMNS)) {
      lane = index("x", lane(Space.TILE) + " >> STRIP_SHIFT << SHIFT");
    } else if (space.equals(Space.ROWS)) {
      lane = index("y", "(" + lane(Space.TILE) + " >> SHIFT) & (ROWS - 1)");
    } else {
      lane = index("run", symbols.of(space) + ".lanes[" + lane(space.parent()) + " >> SHIFT]");
    }
    lanes.put(space, lane);
    return lane;
  }

  private String index(String hint, String text) {
    String name = JavaText.fresh(names, hint);
    body.addStatement("int $L = $L", name, text);
    return name;
  }

  @Override
  public Term named(String hint, Term term) {
    return term.binding() == Term.Binding.ATOM ? term : declare(body, hint, term);
  }

  private Term declare(CodeBlock.Builder code, String hint, Term term) {
    String name = JavaText.fresh(names, hint);
    code.addStatement("$L $L =$W$L", dialect.type(term), name, term);
    Provenance.wrote(dialect.type(term) + " " + name + " = " + term + ";");
    hasLocals = true;
    return new Term(name, Term.Binding.ATOM, term.scalar(), term.form());
  }

  /** The graph's name for a value, or else a word for what it is. */
  private static String hint(Value value) {
    String name = value.name();
    if (name != null) {
      return name;
    }
    return switch (value.expr()) {
      case Expr.Input input -> input.builtin().word();
      case Expr.Apply _ when value.type().scalar() == Scalar.BOOL -> "holds";
      case Expr.Apply apply ->
          switch (apply.op()) {
            case ADD, FMA -> "sum";
            case SUB -> "difference";
            case MUL -> "product";
            case DIV -> "quotient";
            case MIN -> "least";
            case MAX -> "most";
            case FLOOR, ROUND, TO_INT, TO_UINT -> "whole";
            case SELECT -> "choice";
            case FETCH -> "texel";
            case AND, OR, XOR, NOT, SHIFT_LEFT, SHIFT_RIGHT, FLOAT_BITS -> "bits";
            default -> "value";
          };
      default -> "value";
    };
  }
}
