/**
 * Lets a game own a graph's clock. {@link dev.cloudloom.compiler.clock.Clock} is the way in, and
 * docs/targets/clock.md says what it promises.
 */
package dev.cloudloom.compiler.clock;
