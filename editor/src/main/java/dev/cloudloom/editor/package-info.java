/** The editor's front door. Nothing outside this module mentions JavaFX. */
package dev.cloudloom.editor;
