/**
 * Draws a graph's GLSL stages with OpenGL 3.3, inside someone else's context.
 *
 * <p>The {@code gl} engine calls these classes, and each LWJGL export carries their source as
 * nested classes. So they keep to Java 17, and import only the JDK, {@code lwjgl}, {@code
 * lwjgl-opengl}, and the compiler's {@code KeyframeScheduler}, which is copied with them. {@link
 * dev.cloudloom.lwjgl.CanvasDrawer} and {@link dev.cloudloom.lwjgl.WorldDrawer} are the ways in,
 * and {@link dev.cloudloom.lwjgl.GlPlanPlayer} drives them for a graph with caches.
 */
package dev.cloudloom.lwjgl;
