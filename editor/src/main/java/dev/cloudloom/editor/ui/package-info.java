/** Themes, fonts, icons and the colours of types. */
package dev.cloudloom.editor.ui;
