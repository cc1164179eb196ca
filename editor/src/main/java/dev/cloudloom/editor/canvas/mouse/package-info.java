/** What the mouse does to a graph. One drag owns the mouse at a time, and is one step to undo. */
package dev.cloudloom.editor.canvas.mouse;
