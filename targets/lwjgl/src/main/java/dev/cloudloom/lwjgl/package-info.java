/**
 * Draws a graph's GLSL stages with OpenGL 3.3, inside someone else's context.
 *
 * <p>The {@code gl} engine calls these classes, and each LWJGL export carries their source as
 * nested classes. So they keep to Java 17, and import only the JDK, {@code lwjgl} and {@code
 * lwjgl-opengl}. {@link dev.cloudloom.lwjgl.CanvasDrawer} and {@link
 * dev.cloudloom.lwjgl.WorldDrawer} are the ways in.
 */
package dev.cloudloom.lwjgl;
