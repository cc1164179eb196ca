/**
 * Draws a graph. The painters list draw commands, with less detail from further away, and {@link
 * dev.cloudloom.editor.canvas.paint.TiledCanvas} runs them only for the tiles whose lists have
 * changed.
 */
package dev.cloudloom.editor.canvas.paint;
