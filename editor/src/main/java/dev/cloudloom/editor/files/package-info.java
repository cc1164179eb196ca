/**
 * Between a document and the disk, without any JavaFX: saving, changes from outside, recovery after
 * a crash, exports, and what the editor remembers between runs.
 */
package dev.cloudloom.editor.files;
