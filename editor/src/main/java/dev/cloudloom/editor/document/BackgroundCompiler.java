package dev.cloudloom.editor.document;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Inspection;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderPass;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.PreviewSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link PreviewProgram} and an {@link Analysis} in step with the text. Each has a thread
 * of its own, where only the latest request runs, so a slow analysis holds up no picture.
 */
final class BackgroundCompiler implements AutoCloseable {
  /** The analysis waits for a pause and for the preview's compile, which have the cores first. */
  private static final int PAUSE_MILLIS = 140;

  private final Compiler compiler;
  private final Consumer<Document.Event> fire;
  private final BackgroundWorker pictures;
  private final BackgroundWorker analyses;

  private @Nullable PreviewSource wanted;
  private @Nullable PreviewProgram preview;

  /** What {@link #preview} was compiled from. */
  private String code = "";

  /** Whether some number had to stay a constant, so that changing any needs a compile. */
  private boolean fixed;

  /** Those of the last text that was sent to the compiler. */
  private String otherValues = "";

  private int compiles;
  private Analysis analysis;

  BackgroundCompiler(
      Compiler compiler, Executor owner, GraphModel graph, Consumer<Document.Event> fire) {
    this.compiler = compiler;
    pictures = new BackgroundWorker("compile", owner);
    analyses = new BackgroundWorker("analyse", owner);
    this.fire = fire;
    analysis = Analysis.pending(graph);
  }

  @Nullable PreviewProgram preview() {
    return preview;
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

  boolean isCompilingCode() {
    return wanted != null && pictures.isBusy() && !wanted.code().equals(code);
  }

  boolean isStale() {
    return wanted != null && !pictures.isBusy() && !wanted.code().equals(code);
  }

  /** Forgets what was compiled, because a file that the graph reads has changed. */
  void invalidate() {
    wanted = null;
    code = "";
  }

  /**
   * @param dragging whether to put off a compile for a preset alone, whose numbers the preview
   *     reads from the text
   */
  void show(GraphModel graph, Path folder, boolean dragging) {
    if (!graph.exists() || !graph.syntaxErrors().isEmpty()) {
      return;
    }
    PreviewSource before = wanted;
    PreviewSource next = PreviewSource.of(graph);
    wanted = next;
    if (before == null || !before.code().equals(next.code())) {
      pictures.interrupt();
      fire.accept(Document.Event.CODE);
    }
    if (preview != null && next.code().equals(code)) {
      publish(preview.with(next.values()));
    }
    if (before == null
        || !before.code().equals(next.code())
        || (!dragging && !otherValues.equals(next.otherValues()))
        || ((fixed || !next.code().equals(code)) && !before.values().equals(next.values()))) {
      compiles++;
      otherValues = next.otherValues();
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
      return Optional.of(compiler.compilePicture(source, folder));
    } catch (InputException e) {
      // The analysis reports it, at its place in the real text. The last good picture stays.
      return Optional.empty();
    }
  }

  private void accept(PreviewSource text, Program compiled, boolean constants) {
    Program program =
        preview != null
                && !constants
                && !fixed
                && text.code().equals(code)
                && preview.program().parameters().equals(compiled.parameters())
                && bakedFiles(preview.program()).equals(bakedFiles(compiled))
                && preview.program().preview().equals(compiled.preview())
            ? withPresets(preview.program(), compiled)
            : compiled;
    code = text.code();
    fixed = constants;
    PreviewSource latest = wanted != null && wanted.code().equals(code) ? wanted : text;
    publish(new PreviewProgram(program, compiled.defaults()).with(latest.values()));
  }

  /** What bakes read of the disk, which can change while the text does not. */
  private static List<Settings> bakedFiles(Program program) {
    return program.passes().stream().map(RenderPass::constants).toList();
  }

  /** Keeps the old IR when only presets changed, so that no shader is compiled again. */
  private static Program withPresets(Program kept, Program compiled) {
    return kept.presets().equals(compiled.presets())
        ? kept
        : compiled.withAllRoots(kept.allRoots());
  }

  private void publish(PreviewProgram next) {
    if (!next.equals(preview)) {
      preview = next;
      fire.accept(Document.Event.PREVIEW);
    }
  }

  void analyse(GraphModel own, GraphModel viewed, Path folder) {
    Source source = own.file().source();
    analyses.replace(
        PAUSE_MILLIS,
        () -> {
          pictures.awaitRunning();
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
