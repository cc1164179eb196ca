/**
 * The Maven plugin. {@code Generator} knows nothing of Maven, and turns one tree of files into
 * another.
 */
package dev.cloudloom.maven;
