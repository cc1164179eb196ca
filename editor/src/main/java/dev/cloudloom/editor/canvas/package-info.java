/**
 * The graph on the screen. Everything is drawn as plain marks, with less detail from further away,
 * and a real control exists only for what is being typed. One drag owns the mouse at a time, and is
 * one step to undo.
 */
package dev.cloudloom.editor.canvas;
