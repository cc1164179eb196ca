/** The window around the graphs: tabs, menus, the start screen, and questions to the user. */
package dev.cloudloom.editor.window;
