/**
 * What every front end does with a graph: load it with the standard library, generate a target's
 * files, and write files so that a failure leaves nothing half-written.
 */
package dev.cloudloom.export;
