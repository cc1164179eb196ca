/** How checking and lowering report errors, so that one run finds them all. */
package dev.cloudloom.compiler.diagnostics;
