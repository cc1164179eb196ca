/**
 * Controls for a document's values. {@link dev.cloudloom.editor.inspector.InspectorModel} reads
 * them from the text and writes them back, with no window; the rest draws them.
 */
package dev.cloudloom.editor.inspector;
