/**
 * The reference interpreter, which defines the picture that every engine must draw. It runs the IR
 * as the front end made it, and shares no optimisation or scheduling with the targets.
 */
package dev.cloudloom.compiler.reference;
