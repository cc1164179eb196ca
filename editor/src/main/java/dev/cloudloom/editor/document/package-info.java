/**
 * An open file, without any JavaFX: its text, what is selected, undo, and what the compiler makes
 * of it. All of it belongs to one thread, and compiling happens on others.
 */
package dev.cloudloom.editor.document;
