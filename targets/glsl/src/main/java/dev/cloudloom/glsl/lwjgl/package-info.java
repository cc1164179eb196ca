/** The LWJGL host: a Java class that loads and draws the plain GLSL stages. */
package dev.cloudloom.glsl.lwjgl;
