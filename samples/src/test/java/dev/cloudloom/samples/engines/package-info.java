/**
 * The harness that draws exports in the real engines. {@link dev.cloudloom.samples.engines.Matrix}
 * gives a list of {@link dev.cloudloom.samples.engines.Shot}s to each {@link
 * dev.cloudloom.samples.engines.Host} in one batch, and holds its pictures against the reference.
 */
package dev.cloudloom.samples.engines;
