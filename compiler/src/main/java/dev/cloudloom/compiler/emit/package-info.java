/** What every target needs in order to write source text, whatever its language. */
package dev.cloudloom.compiler.emit;
