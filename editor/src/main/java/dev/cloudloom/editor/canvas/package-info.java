/**
 * The graph on the screen. {@link dev.cloudloom.editor.canvas.GraphView} joins four packages, each
 * of which uses only those before it: {@code model}, {@code paint}, {@code action} and {@code
 * mouse}.
 */
package dev.cloudloom.editor.canvas;
