/**
 * Turns optimised IR into a {@linkplain dev.cloudloom.shader.tree statement tree}: schedules the
 * values, chooses which get variables, names them, and takes loops out of SSA form. Start at {@link
 * dev.cloudloom.shader.build.ShaderTreeBuilder}.
 */
package dev.cloudloom.shader.build;
