/** The Maven plugin. Only the mojo knows Maven; the rest turns one tree of files into another. */
package dev.cloudloom.maven;
