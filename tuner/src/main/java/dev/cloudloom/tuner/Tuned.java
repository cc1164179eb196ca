package dev.cloudloom.tuner;

import java.util.List;

/**
 * A graph with its new schedule.
 *
 * @param speedup the exact picture's counted work over the live picture's
 * @param decibels how close the live picture is to the exact one, as a peak signal-to-noise ratio
 * @param notes what was done and what to look out for, a sentence each
 */
public record Tuned(String text, double speedup, double decibels, List<String> notes) {}
