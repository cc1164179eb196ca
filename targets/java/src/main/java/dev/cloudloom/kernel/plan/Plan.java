package dev.cloudloom.kernel.plan;

import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.kernel.plan.Place.Field;
import java.util.List;

/**
 * A whole kernel.
 *
 * @param frame what runs once a frame, on scalars
 * @param tile what runs for each tile
 * @param spaces those whose lanes are found at run time
 * @param twins the groups of stages that could be one method
 */
public record Plan(
    List<Action> frame,
    List<Action> tile,
    List<Field> fields,
    List<Space> spaces,
    List<List<Pattern>> twins,
    Scratch scratch,
    Ranges ranges,
    Hints hints) {}
