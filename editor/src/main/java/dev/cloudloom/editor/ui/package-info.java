/**
 * What the panes share: the theme, fonts and colours, small controls, and canvases that hold a
 * texture only while they can be seen.
 */
package dev.cloudloom.editor.ui;
