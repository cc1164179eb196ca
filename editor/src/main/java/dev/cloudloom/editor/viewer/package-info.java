/** The preview's pane, and what the canvas shows on its nodes. */
package dev.cloudloom.editor.viewer;
