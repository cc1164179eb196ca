/** The source pane and the pane of generated code. */
package dev.cloudloom.editor.code;
