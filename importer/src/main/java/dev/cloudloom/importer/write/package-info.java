/** Writes a translated shader as {@code .cloud} text, and chooses what gets a name and which. */
package dev.cloudloom.importer.write;
