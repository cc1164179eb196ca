/** Turns a shader that someone found into a graph that they can keep. */
package dev.cloudloom.importer;
