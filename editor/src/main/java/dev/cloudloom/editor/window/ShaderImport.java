package dev.cloudloom.editor.window;

import dev.cloudloom.editor.files.OpenFile;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.importer.Importer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.application.Platform;

/** Opens shaders as new graphs. */
record ShaderImport(Dialogs dialogs, OpenFile.Services home, Consumer<OpenFile> show) {
  static final String[] PATTERNS = {"*.cloud", "*.gdshader", "*.glsl", "*.frag", "*.fs", "*.txt"};

  /** Whether a file is a shader to import. A graph with errors is still a graph. */
  static boolean isShader(Source source) {
    return !source.name().toLowerCase(Locale.ROOT).endsWith(".cloud")
        && Importer.isShader(source.text());
  }

  /** Converts in the background. The result has no file yet. */
  void open(Source shader, Path folder, String name) {
    Thread.ofPlatform()
        .name("cloudloom-import")
        .daemon()
        .uncaughtExceptionHandler((_, fault) -> Platform.runLater(() -> failed(fault)))
        .start(
            () -> {
              var imported = new Importer(home.compiler()).convert(shader, folder, name);
              Platform.runLater(
                  () -> {
                    OpenFile file =
                        OpenFile.unsaved(
                            new Source(name + ".cloud", imported.text()), folder, home);
                    show.accept(file);
                    int notes = imported.notes().size();
                    file.document()
                        .tell(
                            "Imported "
                                + shader.name()
                                + (notes == 0
                                    ? ""
                                    : ", with "
                                        + notes
                                        + (notes == 1 ? " note" : " notes")
                                        + " in the source"));
                  });
            });
  }

  private void failed(Throwable fault) {
    if (!(fault instanceof InputException refusal)) {
      throw new IllegalStateException(fault);
    }
    dialogs.ask("This shader cannot be imported", refusal);
  }
}
