/**
 * The one shader printer. A target describes its engine in a {@link
 * dev.cloudloom.glsl.print.Profile}; {@link dev.cloudloom.glsl.print.Translation} legalises a
 * program, moves per-frame work to the vertex stage and prints the rest as statements.
 */
package dev.cloudloom.glsl.print;
