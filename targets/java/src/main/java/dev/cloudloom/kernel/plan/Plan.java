package dev.cloudloom.kernel.plan;

import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.kernel.pass.KernelIr;
import dev.cloudloom.kernel.plan.Location.Field;
import java.util.List;

/**
 * One program of a kernel: its picture, a query or a live pass.
 *
 * @param ir what it was planned from
 * @param frame what runs once a frame, on scalars
 * @param tile what runs for each tile
 * @param spaces those whose lanes are found at run time
 * @param twins the groups of stages that could be one method
 */
public record Plan(
    KernelIr ir,
    List<Action> frame,
    List<Action> tile,
    List<Field> fields,
    List<Space> spaces,
    List<List<StagePattern>> twins,
    SlotAllocation scratch,
    Ranges ranges,
    VariableNames hints) {}
