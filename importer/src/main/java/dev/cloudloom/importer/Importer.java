package dev.cloudloom.importer;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.format.Formatter;
import dev.cloudloom.graph.layout.AutoLayout;
import dev.cloudloom.importer.flow.ImportedGraph;
import dev.cloudloom.importer.syntax.ParsedShader;
import dev.cloudloom.importer.translate.Translator;
import dev.cloudloom.importer.write.GraphWriter;
import dev.cloudloom.importer.write.OutputLine;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Imports Godot 4, Shadertoy, three.js and plain GLSL fragment shaders. Thread-safe. */
public final class Importer {

  private static final Pattern ENTRY =
      Pattern.compile(
          "\\bshader_type\\s+\\w+\\s*;|\\bvoid\\s+main(Image)?\\s*\\(|\\bmainImage\\s*\\(");

  /**
   * A longer shader's layout would take as long as all the rest. The editor makes it on opening.
   */
  private static final int MOST_LINES_LAID_OUT = 1000;

  private final Compiler compiler;

  public Importer(Compiler compiler) {
    this.compiler = compiler;
  }

  /** Whether some text, such as the clipboard's, is meant as a shader and not as a graph. */
  public static boolean isShader(String text) {
    return !text.stripLeading().startsWith("cloudloom") && ENTRY.matcher(text).find();
  }

  /**
   * Turns a shader into a graph.
   *
   * @param folder where the shader's includes are looked for
   * @param name what to name the graph after, such as a file's name without its extension
   * @throws InputException at the first thing that is not GLSL, or that no graph can do
   */
  public Imported convert(Source shader, Path folder, String name) {
    return Compiler.onDeepStack(() -> translate(shader, folder, name));
  }

  /** Most of a command's time goes on cold code, so what can run beside the rest does. */
  private Imported translate(Source shader, Path folder, String name) {
    boolean laidOut = shader.text().lines().count() <= MOST_LINES_LAID_OUT;
    CompletableFuture<Void> loaded =
        CompletableFuture.runAsync(laidOut ? AutoLayout::load : () -> {});
    ImportedGraph graph =
        Translator.translate(ParsedShader.parse(shader, folder), identifier(name));
    List<OutputLine> lines = GraphWriter.write(graph);
    var draft =
        new Source(
            name + ".cloud",
            lines.stream().map(OutputLine::text).collect(Collectors.joining("\n", "", "\n")));
    Supplier<String> finish =
        () -> {
          String text = Formatter.format(draft);
          return laidOut
              ? AutoLayout.tidy(new Source(draft.name(), text), compiler.catalogue(folder))
              : text;
        };
    CompletableFuture<String> tidied = loaded.thenApplyAsync(_ -> Compiler.onDeepStack(finish));
    check(draft, folder, lines);
    return new Imported(tidied.join(), graph.notes());
  }

  /**
   * The compiler has rules of its own, such as those for derivatives. They are told of the shader.
   */
  private void check(Source draft, Path folder, List<OutputLine> lines) {
    try {
      compiler.check(draft, folder);
    } catch (InputException e) {
      Diagnostic first = e.diagnostics().getFirst();
      Span span = first.span();
      int line = span != null && span.source().name().equals(draft.name()) ? span.line() : 1;
      throw new InputException(
          lines.get(Math.min(line, lines.size()) - 1).origin(),
          "this cannot be a graph: " + first.message());
    }
  }

  private static String identifier(String name) {
    String word = name.replaceAll("[^\\p{L}\\p{Nd}]+", "_").replaceAll("^_|_$", "");
    return word.matches("\\p{L}.*") && !word.matches("true|false")
        ? word
        : "shader" + (word.isEmpty() ? "" : "_" + word);
  }
}
