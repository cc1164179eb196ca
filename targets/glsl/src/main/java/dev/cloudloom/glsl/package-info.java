/**
 * What the GLSL hosts share. Each host has a package below this one, with a {@code files} method
 * that turns a program into the files that it exports, by their names. A host runs {@link
 * dev.cloudloom.shader.ShaderPipeline#optimise}, gets a printer from {@link
 * dev.cloudloom.glsl.GlslBackEnd}, and adds only what its engine does in its own way.
 */
package dev.cloudloom.glsl;
