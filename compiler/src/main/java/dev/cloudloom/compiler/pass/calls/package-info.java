/** Passes across the borders of functions: inlining and specialisation. */
package dev.cloudloom.compiler.pass.calls;
