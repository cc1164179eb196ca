/**
 * Spells a {@linkplain dev.cloudloom.shader.tree statement tree} as GLSL or as Godot's shading
 * language. A host describes its engine in a {@link dev.cloudloom.glsl.print.EngineProfile}, and
 * puts its own text around what {@link dev.cloudloom.glsl.print.GlslPrinter} writes. Nothing here
 * decides what is computed, or where.
 */
package dev.cloudloom.glsl.print;
