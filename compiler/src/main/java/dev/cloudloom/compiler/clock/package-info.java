/**
 * Rewrites a graph so that its host keeps the time, in double precision. docs/targets/clock.md says
 * what that promises.
 *
 * <p>{@link dev.cloudloom.compiler.clock.InlineForRates} and {@link
 * dev.cloudloom.compiler.clock.AddClock} are the passes, and {@link
 * dev.cloudloom.compiler.clock.Clock} is a whole program after them. A host computes the motions
 * with the code that {@link dev.cloudloom.compiler.clock.ClockCode} prints, and a renderer with
 * {@link dev.cloudloom.compiler.clock.ClockReading}.
 */
package dev.cloudloom.compiler.clock;
