package dev.cloudloom.kernel.plan;

import dev.cloudloom.compiler.program.Query;
import java.util.List;

/**
 * A query, as a kernel that does all its work once a frame.
 *
 * @param results where each component ends up
 */
public record QueryPlan(Query query, Plan plan, List<Location> results) {}
