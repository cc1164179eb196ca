package dev.cloudloom.compiler;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.Span;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a run found out about a file, whatever its errors.
 *
 * @param program null if there is an error or no graph
 * @param types of each expression; invalid where it has an error or depends on a type variable
 */
public record Inspection(
    @Nullable Program program, List<Diagnostic> diagnostics, Map<Span, ValueType> types) {}
