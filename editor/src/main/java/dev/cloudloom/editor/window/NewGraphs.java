package dev.cloudloom.editor.window;

import dev.cloudloom.compiler.program.Kind;
import java.nio.file.Path;

/** What a new graph starts as. */
final class NewGraphs {
  static final String UNTITLED = "untitled";

  private NewGraphs() {}

  static String empty(String name, Kind kind) {
    return """
        cloudloom 2

        graph %s : %s {
          output color = #5b9bd5

          layout {
            output 0 0
          }
        }
        """
        .formatted(name, kind.word());
  }

  static String stem(String fileName) {
    return fileName.replaceFirst("\\.[^.]*$", "");
  }

  /** A name for the graph in a file. */
  static String graphName(Path file) {
    String name = stem(String.valueOf(file.getFileName())).replaceAll("[^\\p{L}\\p{N}_]+", "_");
    return name.matches("\\p{L}.*") && !name.matches("true|false") ? name : "graph_" + name;
  }
}
