/**
 * Draws many frames of a graph into files. A {@code Clip} says which frames, an {@code Output} says
 * where they go, and {@code Bake} keeps an engine and the encoders busy together.
 */
package dev.cloudloom.export.bake;
