package dev.cloudloom.editor;

import com.sun.glass.ui.Application;
import dev.cloudloom.compiler.progress.Progress;
import dev.cloudloom.compiler.resolve.Catalogue;
import dev.cloudloom.editor.files.Preferences;
import dev.cloudloom.editor.search.SearchItems;
import dev.cloudloom.editor.window.Workspace;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.parse.Parser;
import dev.cloudloom.grammar.syntax.FormatVersion;
import dev.cloudloom.graph.DefinitionId;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.render.gl.GlContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts the editor. */
public final class Editor {
  /**
   * JavaFX warns when it is on the class path, where it works just as well. Held, to stay quiet.
   */
  private static final Logger JAVAFX = Logger.getLogger("javafx");

  private Editor() {}

  /**
   * Opens a window, and returns once it has been closed.
   *
   * @param file to open, or to create on saving if it is not there; null for the start screen
   * @param samples the folder of the gallery's graphs
   * @throws InputException if the file is no text or of a newer version, or there is no display
   */
  public static void run(@Nullable Path file, Path samples) {
    if (file != null && Files.isRegularFile(file)) {
      Parser.refuseNewer(InputFiles.source(file));
    }
    runUntilClosed(samples, workspace -> workspace.show(file));
  }

  /**
   * The same for a file that was double-clicked. With no terminal, the window shows any refusal.
   */
  public static void runForClicked(Path file, Path samples) {
    runUntilClosed(
        samples,
        workspace -> {
          workspace.show(null);
          workspace.openSoon(file);
        });
  }

  private static void runUntilClosed(Path samples, Consumer<Workspace> show) {
    var closed = new CompletableFuture<Stage>();
    Progress.Step opening = Progress.begin("Opening the editor");
    start(
        () -> {
          try {
            // Linux's desktops match a window to its menu entry by this name, which is else "java".
            Application.GetApplication().setName("Cloudloom");
            var stage = new Stage();
            stage.setOnHidden(_ -> closed.complete(stage));
            var workspace = new Workspace(stage, Preferences.folder(), samples);
            show.accept(workspace);
            opening.end();
            GlContext.onReset(() -> Platform.runLater(workspace::repaintAfterReset));
          } catch (RuntimeException e) {
            closed.completeExceptionally(e);
          }
        });
    try {
      closed.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      Platform.exit();
    }
  }

  /** Starts JavaFX, once for the process, and then runs something on its thread. */
  public static void start(Runnable first) {
    JAVAFX.setLevel(Level.SEVERE);
    System.setProperty("prism.lcdtext", "false");
    Runtime.getRuntime().addShutdownHook(new Thread(GlContext::prepareToExit));
    Thread.ofPlatform().name("cloudloom-warm-up").daemon().start(Editor::warmUp);
    try {
      Platform.setImplicitExit(false);
      Platform.startup(first);
    } catch (UnsupportedOperationException e) {
      throw new InputException(
          "the editor needs a display and GTK 3 ("
              + e.getMessage()
              + "); run it on a desktop, or use `cloudloom render`");
    }
  }

  /** Parses the library and lists it as a search would, on another core while the toolkit loads. */
  private static void warmUp() {
    var blank =
        new Source("blank", FormatVersion.LINE + " graph blank : canvas { output color = 0 }");
    Catalogue library = Graphs.compiler().catalogue(Path.of(""));
    var _ = SearchItems.in(GraphModel.of(blank, library, DefinitionId.GRAPH));
  }
}
