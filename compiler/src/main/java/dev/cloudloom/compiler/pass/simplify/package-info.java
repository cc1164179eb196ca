/** Passes that make IR smaller: constant folding, algebraic identities and dead variables. */
package dev.cloudloom.compiler.pass.simplify;
