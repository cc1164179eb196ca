/**
 * Where each node, value and wire of a graph lies on the canvas, and what is under a point. Nothing
 * here paints or edits.
 */
package dev.cloudloom.editor.canvas.model;
