/**
 * Turns imperative GLSL into dataflow by running it on terms instead of numbers. A variable holds
 * the term last assigned to it, both sides of a branch are run and then chosen between, and a loop
 * carries what its body writes. That is sound because terms have no effects and never fail.
 */
package dev.cloudloom.importer.translate;
