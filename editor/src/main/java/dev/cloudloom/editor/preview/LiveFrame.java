package dev.cloudloom.editor.preview;

import dev.cloudloom.render.live.PassTime;
import java.util.List;
import java.util.OptionalDouble;

/**
 * One frame of the live preview.
 *
 * @param picture the frame itself, or where it differs from the exact picture
 * @param passes each cache's pass, then the display, as in its median recent frame
 * @param decibels how close it is to the exact picture, if the two were compared
 */
public record LiveFrame(PreviewResult picture, List<PassTime> passes, OptionalDouble decibels) {}
