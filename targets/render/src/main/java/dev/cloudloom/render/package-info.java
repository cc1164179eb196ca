/**
 * The engines that run a graph. An {@link dev.cloudloom.render.Engine} opens a {@link
 * dev.cloudloom.render.Renderer} for a program, which draws any number of its frames.
 */
package dev.cloudloom.render;
