/**
 * The one layout of {@code .cloud} text. The formatter describes a file as a {@code Doc}, text with
 * the places where it may break, and the printer chooses the breaks.
 */
package dev.cloudloom.grammar.format;
