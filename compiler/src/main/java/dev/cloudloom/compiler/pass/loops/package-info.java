/** Passes that unroll, split or vectorise loops, or move work out of them. */
package dev.cloudloom.compiler.pass.loops;
