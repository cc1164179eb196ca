package dev.cloudloom.compiler;

import dev.cloudloom.compiler.check.Checker;
import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Cancellation;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.lower.FileLowering;
import dev.cloudloom.compiler.lower.ImageLoader;
import dev.cloudloom.compiler.lower.ValueCapture;
import dev.cloudloom.compiler.program.Assets;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.resolve.Catalogue;
import dev.cloudloom.compiler.typed.TypedFile;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.parse.Parser;
import dev.cloudloom.grammar.syntax.CloudFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Turns {@code .cloud} text into programs. A problem in the input is an {@link InputException} that
 * holds all of the file's errors, in order. Runs share nothing, so a compiler is thread-safe if its
 * library and assets are.
 */
public final class Compiler {
  /** With stacks for the deepest nesting that is allowed. One costs only as much as is used. */
  public static final ThreadFactory DEEP_THREADS =
      Thread.ofPlatform().daemon().stackSize(64L << 20).factory();

  private static final ExecutorService DEEP_STACKS = Executors.newCachedThreadPool(DEEP_THREADS);

  private final Library library;
  private final Assets assets;
  private final Consumer<Path> reading;
  private final Function<Path, Optional<Texture>> unsavedImages;

  public Compiler(Library library, Assets assets) {
    this(library, assets, _ -> {}, _ -> Optional.empty());
  }

  private Compiler(
      Library library,
      Assets assets,
      Consumer<Path> reading,
      Function<Path, Optional<Texture>> unsavedImages) {
    this.library = library;
    this.assets = assets;
    this.reading = reading;
    this.unsavedImages = unsavedImages;
  }

  /**
   * A compiler that names each graph, import and texture before it tries to read it, whether or not
   * the file exists. The listener is called on another thread, while the caller waits.
   */
  public Compiler telling(Consumer<Path> reading) {
    return new Compiler(library, assets, reading, unsavedImages);
  }

  /** A compiler that asks for an image's pixels, on another thread, before it turns to its file. */
  public Compiler withImages(Function<Path, Optional<Texture>> unsavedImages) {
    return new Compiler(library, assets, reading, unsavedImages);
  }

  private ImageLoader imageLoader() {
    return new ImageLoader(assets, library::resource, reading, unsavedImages);
  }

  /** Checks a file's nodes, and its graph if it has one. */
  public void check(Path file) {
    run(checker -> checker.check(file), Overrides.NONE);
  }

  /** Checks text whose imports and textures are relative to a folder. */
  public void check(Source source, Path folder) {
    run(checker -> checker.check(source, folder), Overrides.NONE);
  }

  /** Checks every node of the library, which otherwise is checked only as far as it is used. */
  public void checkLibrary() {
    run(Checker::checkLibrary, Overrides.NONE);
  }

  /** Compiles a file's graph. */
  public Program compile(Path file, Overrides overrides) {
    return run(checker -> checker.check(file), overrides)
        .orElseThrow(() -> noGraph(file.toString()));
  }

  /** Compiles text whose imports and textures are relative to a folder. */
  public Program compile(Source source, Path folder, Overrides overrides) {
    return run(checker -> checker.check(source, folder), overrides)
        .orElseThrow(() -> noGraph(source.name()));
  }

  /** The same for a preview, without the queries, each of which can take as long as the picture. */
  public Program compilePicture(Source source, Path folder) {
    return run(checker -> checker.check(source, folder).withoutQueries(), Overrides.NONE)
        .orElseThrow(() -> noGraph(source.name()));
  }

  /** Compiles text as far as it goes, and says what it found instead of throwing. */
  public Inspection inspect(Source source, Path folder) {
    Map<Span, ValueType> types = new HashMap<>();
    Function<Checker, TypedFile> observed =
        checker -> {
          checker.observe(
              (expression, type) ->
                  types.merge(
                      expression.span(),
                      type,
                      (a, b) -> a.equals(b) ? a : ValueType.Invalid.INVALID));
          return checker.check(source, folder);
        };
    try {
      return new Inspection(run(observed, Overrides.NONE).orElse(null), List.of(), types);
    } catch (InputException e) {
      return new Inspection(null, e.diagnostics(), types);
    }
  }

  /**
   * Compiles text for the values at some places, whatever its errors. Empty if it has no graph.
   *
   * @param calls the way from the graph to the body that holds the places, the outermost first
   * @param places of expressions, or of the names of parameters, inputs and loop variables
   */
  public Optional<CapturedValues> tap(
      Source source, Path folder, List<Span> calls, Set<Span> places) {
    return onDeepStack(
        () -> {
          ErrorCollector problems = new ErrorCollector();
          ValueCapture taps = new ValueCapture(calls, places);
          TypedFile checked =
              new Checker(library.sources(), problems, reading).check(source, folder);
          return new FileLowering(imageLoader(), problems)
              .capture(checked.withoutQueries(), taps)
              .map(program -> new CapturedValues(program, taps.caught(), problems.isEmpty()));
        });
  }

  /**
   * A file's text in the current format version, with the same picture, comments and layout. Its
   * imports, which are relative to the folder, are read but keep their own versions.
   */
  public String upgrade(Source source, Path folder) {
    return onDeepStack(
        () -> {
          Catalogue.View file = catalogue(folder).seenFrom(Parser.parse(source).orThrow());
          if (!file.hasEveryImport()) {
            // The missing file may shadow a node whose calls would change. Checking says why.
            check(source, folder);
          }
          return file.migration().upgrade().apply(source.text());
        });
  }

  /** The nodes that files in a folder can call. */
  public Catalogue catalogue(Path folder) {
    return new Catalogue(library.sources(), folder);
  }

  /** The public nodes of the library, then those of the category {@code core}, as declared. */
  public List<NodeInfo> nodes() {
    List<NodeInfo> nodes = new ArrayList<>();
    for (CloudFile file :
        new Checker(library.sources(), new ErrorCollector(), reading).libraryFiles()) {
      String category = file.source().name().replaceFirst("\\.cloud$", "");
      file.nodes().stream()
          .filter(node -> !node.name().text().startsWith("_"))
          .forEach(node -> nodes.add(NodeInfo.of(node, category)));
    }
    return nodes;
  }

  private Optional<Program> run(Function<Checker, TypedFile> check, Overrides overrides) {
    return onDeepStack(() -> checkAndLower(check, overrides));
  }

  /**
   * Runs on another thread, so that what compiles does not depend on the caller's stack.
   *
   * @throws CancellationException if the caller is interrupted, which interrupts the work too
   */
  public static <T> T onDeepStack(Supplier<T> work) {
    Cancellation.check();
    return Cancellation.await(DEEP_STACKS.submit(work::get));
  }

  /** Lowers even after an error, for those that only lowering finds. Empty if there is no graph. */
  private Optional<Program> checkAndLower(Function<Checker, TypedFile> check, Overrides overrides) {
    ErrorCollector problems = new ErrorCollector();
    TypedFile checked = check.apply(new Checker(library.sources(), problems, reading));
    FileLowering lowering = new FileLowering(imageLoader(), problems);
    Optional<Program> program =
        lowering.lower(checked, overrides.presets(), overrides.assignments());
    problems.throwIfAny();
    if (checked.graph().isPresent() && program.isEmpty()) {
      throw new IllegalStateException("a graph was refused without a reason");
    }
    return program;
  }

  private static InputException noGraph(String file) {
    return new InputException(
        file
            + ": there is no graph here; add `graph NAME : canvas { output color = ... }`, or import this file from one that has a graph");
  }
}
