/**
 * Turns a graph's {@code cache} nodes into the passes that a game draws.
 *
 * <p>A cached value is drawn into an image, a <em>keyframe</em>, a few tiles each frame. The screen
 * fades between the last two finished keyframes, and shifts each by how far the camera and the wind
 * have moved since. {@link dev.cloudloom.compiler.live.LivePlan} holds the programs for both jobs,
 * and {@link dev.cloudloom.compiler.live.KeyframeScheduler} says what to draw in each frame.
 */
package dev.cloudloom.compiler.live;
