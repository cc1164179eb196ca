/** The window around the graphs: tabs, menus, dialogs, the start screen, and who gets a key. */
package dev.cloudloom.editor.window;
