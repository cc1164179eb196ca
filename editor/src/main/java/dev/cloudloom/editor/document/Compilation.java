package dev.cloudloom.editor.document;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Inspection;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.graph.GraphModel;
import dev.cloudloom.compiler.graph.LiveText;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link Live} and an {@link Analysis} in step with the text. Each has a thread of its own,
 * where only the latest request runs, so a slow analysis holds up no picture.
 */
final class Compilation implements AutoCloseable {
  /** The analysis waits for a pause, so that a drag or a preview's compile has the cores first. */
  private static final int PAUSE_MILLIS = 140;

  private final Compiler compiler;
  private final Consumer<Document.Event> fire;
  private final Lane pictures;
  private final Lane analyses;

  private @Nullable LiveText wanted;
  private @Nullable Live live;

  /** What {@link #live} was compiled from. */
  private String code = "";

  /** Whether some number had to stay a constant, so that changing any needs a compile. */
  private boolean fixed;

  private int compiles;
  private Analysis analysis;

  Compilation(Compiler compiler, Executor owner, GraphModel graph, Consumer<Document.Event> fire) {
    this.compiler = compiler;
    pictures = new Lane("compile", owner);
    analyses = new Lane("analyse", owner);
    this.fire = fire;
    analysis = Analysis.pending(graph);
  }

  @Nullable Live live() {
    return live;
  }

  Analysis analysis() {
    return analysis;
  }

  int compiles() {
    return compiles;
  }

  boolean isBusy() {
    return pictures.isBusy() || analyses.isBusy();
  }

  boolean isStale() {
    return wanted != null && !pictures.isBusy() && !wanted.code().equals(code);
  }

  /** Forgets what was compiled, because a file that the graph reads has changed. */
  void invalidate() {
    wanted = null;
    code = "";
  }

  void show(GraphModel graph, Path folder) {
    if (!graph.exists() || !graph.syntaxErrors().isEmpty()) {
      return;
    }
    LiveText before = wanted;
    LiveText next = LiveText.of(graph);
    wanted = next;
    if (live != null && next.code().equals(code)) {
      publish(live.with(next.values()));
    }
    if (before == null
        || !before.code().equals(next.code())
        || !before.otherValues().equals(next.otherValues())
        || ((fixed || !next.code().equals(code)) && !before.values().equals(next.values()))) {
      compiles++;
      String name = graph.file().source().name();
      pictures.run(
          0,
          () -> {
            Optional<Program> tunable = compile(new Source(name, next.text()), folder);
            Optional<Program> program =
                tunable.or(() -> compile(new Source(name, next.fixed()), folder));
            return () -> program.ifPresent(compiled -> accept(next, compiled, tunable.isEmpty()));
          });
    }
  }

  private Optional<Program> compile(Source source, Path folder) {
    try {
      return Optional.of(compiler.compile(source, folder, Overrides.NONE));
    } catch (InputException e) {
      // The analysis reports it, at its place in the real text. The last good picture stays.
      return Optional.empty();
    }
  }

  private void accept(LiveText text, Program compiled, boolean constants) {
    Program program =
        live != null
                && !constants
                && !fixed
                && text.code().equals(code)
                && live.program().parameters().equals(compiled.parameters())
                && live.program().preview().equals(compiled.preview())
            ? withPresets(live.program(), compiled)
            : compiled;
    code = text.code();
    fixed = constants;
    LiveText latest = wanted != null && wanted.code().equals(code) ? wanted : text;
    publish(new Live(program, compiled.defaults()).with(latest.values()));
  }

  /** A change to a preset leaves the IR, and so whatever was compiled from it, as it was. */
  private static Program withPresets(Program kept, Program compiled) {
    return kept.presets().equals(compiled.presets()) ? kept : compiled.withRoots(kept.roots());
  }

  private void publish(Live next) {
    if (!next.equals(live)) {
      live = next;
      fire.accept(Document.Event.LIVE);
    }
  }

  void analyse(GraphModel own, GraphModel viewed, Path folder) {
    Source source = own.file().source();
    analyses.run(
        PAUSE_MILLIS,
        () -> {
          Inspection inspection = compiler.inspect(source, folder);
          Source other = viewed.file().source();
          Analysis result =
              Analysis.of(
                  viewed,
                  inspection,
                  other.equals(source) ? inspection : compiler.inspect(other, folder));
          return () -> {
            analysis = result;
            fire.accept(Document.Event.ANALYSIS);
          };
        });
  }

  @Override
  public void close() {
    pictures.close();
    analyses.close();
  }
}
