/**
 * The {@code cpu} engine: generates a program's Java kernel, compiles it in memory unless the
 * user's cache has it, and calls it just as a game would.
 */
package dev.cloudloom.render.cpu;
