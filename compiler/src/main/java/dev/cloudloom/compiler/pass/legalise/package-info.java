/** Passes that bring IR into a form that a target can run at all. */
package dev.cloudloom.compiler.pass.legalise;
