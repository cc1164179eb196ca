/**
 * Edits of nodes and wires, each made as the smallest change to the text. An edit works on a {@link
 * dev.cloudloom.graph.edit.Draft}. One that cannot be made throws {@code InputException} with the
 * reason, and its draft is thrown away.
 */
package dev.cloudloom.graph.edit;
