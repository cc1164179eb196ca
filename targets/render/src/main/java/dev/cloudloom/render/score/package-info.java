/**
 * Measures a graph's live picture against its exact one: how close it looks ({@code LiveScore}),
 * what it computes ({@code LiveWork}) and how long a frame takes ({@code LiveTimes}). All follow
 * one {@code CameraMotion}, so that a frozen picture cannot do well.
 */
package dev.cloudloom.render.score;
