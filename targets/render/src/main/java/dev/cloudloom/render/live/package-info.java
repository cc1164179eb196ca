/** Plays a graph's live plan, frame after frame, as a game does. */
package dev.cloudloom.render.live;
