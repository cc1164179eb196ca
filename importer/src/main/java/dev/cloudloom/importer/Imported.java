package dev.cloudloom.importer;

import dev.cloudloom.grammar.Diagnostic;
import java.util.List;

/**
 * What an import gives.
 *
 * @param text a formatted and laid out {@code .cloud} file that compiles
 * @param notes where the graph needs attention, or can differ from the shader. The text has them as
 *     comments too
 */
public record Imported(String text, List<Diagnostic> notes) {}
