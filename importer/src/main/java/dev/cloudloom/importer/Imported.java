package dev.cloudloom.importer;

import dev.cloudloom.grammar.Diagnostic;
import java.util.List;

/**
 * What an import gives.
 *
 * @param text a formatted {@code .cloud} file that compiles, with a layout unless it is large
 * @param notes where the graph needs attention, or can differ from the shader. The text has them as
 *     comments too
 */
public record Imported(String text, List<Diagnostic> notes) {}
