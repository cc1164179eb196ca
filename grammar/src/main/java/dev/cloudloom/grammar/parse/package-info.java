/**
 * From text to a syntax tree. {@link dev.cloudloom.grammar.parse.Parser} is the way in; the rest
 * drives the generated ANTLR parser and words its errors for people who have never seen a grammar.
 */
package dev.cloudloom.grammar.parse;
