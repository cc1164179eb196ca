package dev.cloudloom.importer.flow;

import dev.cloudloom.grammar.Diagnostic;
import java.util.List;
import java.util.Map;

/**
 * A translated shader. Its nodes are those that its body uses.
 *
 * @param preface the comments that belong to no declaration
 * @param state the entries of {@code state}
 * @param preview the entries of {@code preview}
 */
public record ImportedGraph(
    String kind,
    List<String> preface,
    List<ImportedParameter> parameters,
    Map<String, String> state,
    Map<String, String> preview,
    ImportedDefinition body,
    List<Diagnostic> notes) {}
