/**
 * The compiler's front door. {@link dev.cloudloom.compiler.Compiler} takes text through {@code
 * check} and {@code lower} to a {@code Program}, which the targets optimise and print.
 */
package dev.cloudloom.compiler;
