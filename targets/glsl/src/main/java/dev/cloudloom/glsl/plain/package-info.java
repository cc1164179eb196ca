/**
 * Plain GLSL 3.30, for any OpenGL program. The LWJGL host and the {@code gl} engine draw it too.
 */
package dev.cloudloom.glsl.plain;
