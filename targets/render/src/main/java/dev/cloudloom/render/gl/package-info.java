/**
 * Offscreen OpenGL through LWJGL. {@link dev.cloudloom.render.gl.GlRenderer} runs a {@code
 * Drawing}: the shaders of the LWJGL export, or one written by hand.
 */
package dev.cloudloom.render.gl;
