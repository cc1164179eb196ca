/**
 * The syntax tree of a {@code .cloud} file: immutable records that say what was written and where.
 * Names are not resolved and nothing is typed. A {@code doc} is the text of the {@code ///} lines
 * before a declaration, joined by line breaks, and is empty when there are none.
 */
package dev.cloudloom.grammar.syntax;
