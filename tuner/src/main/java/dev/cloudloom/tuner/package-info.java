/**
 * Searches for the best-looking schedule that makes a graph some number of times cheaper, and
 * writes it into the graph's text. Start at {@link dev.cloudloom.tuner.Tuner}.
 */
package dev.cloudloom.tuner;
