package dev.cloudloom.editor.document;

import dev.cloudloom.compiler.resolve.Catalogue;
import dev.cloudloom.graph.DefinitionId;
import org.jspecify.annotations.Nullable;

/**
 * One level of the path from the file's graph into nested nodes.
 *
 * @param foreign the node, if another file declares it; it can then be read but not changed
 * @param via the id of the call that was entered, one level up; empty if none was
 */
public record Breadcrumb(DefinitionId definition, Catalogue.@Nullable Entry foreign, String via) {
  static Breadcrumb own(DefinitionId definition) {
    return new Breadcrumb(definition, null, "");
  }
}
