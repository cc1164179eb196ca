/**
 * Draws a document, with no window in sight. {@link dev.cloudloom.editor.preview.ViewSettings} says
 * what is to be seen; the previewer and the thumbnails draw it on threads of their own.
 */
package dev.cloudloom.editor.preview;
