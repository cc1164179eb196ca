/**
 * From a program of legalised scalars to a {@link dev.cloudloom.kernel.plan.Plan}.
 *
 * <p>{@code TaskBuilder} turns the shared schedule into tasks, {@code CoherentWork} groups those
 * that neighbouring pixels repeat, and {@code TaskOrder} orders them. {@link
 * dev.cloudloom.kernel.lower.Planner} chooses the lanes for each, and {@code StageBuilder} cuts the
 * work into stages: short loops over lanes, which pass values in scratch arrays.
 */
package dev.cloudloom.kernel.lower;
