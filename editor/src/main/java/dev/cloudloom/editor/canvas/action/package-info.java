/**
 * What keys and menus do to a graph, and the text fields, pickers and searches that they open over
 * it.
 */
package dev.cloudloom.editor.canvas.action;
