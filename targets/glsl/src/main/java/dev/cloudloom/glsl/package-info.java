/**
 * What the GLSL hosts share. Each host has a package below this one, with a {@code files} method
 * that turns a program into the files that it exports, by their names. They share the printer in
 * {@code print}, and add only what their engine does its own way.
 */
package dev.cloudloom.glsl;
