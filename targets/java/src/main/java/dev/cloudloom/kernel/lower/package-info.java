/**
 * From a program of legalised scalars to a {@link dev.cloudloom.kernel.plan.Plan}.
 *
 * <p>{@code TaskBuilder} turns the shared schedule into tasks, {@code CoherentWork} groups those
 * that neighbouring pixels repeat, and {@code TaskOrder} orders them. {@code Planner} chooses the
 * lanes for each, and {@code StageBuilder} cuts the work into stages: short loops over lanes, which
 * pass values in scratch arrays. {@link dev.cloudloom.kernel.lower.PicturePlanner} and {@link
 * dev.cloudloom.kernel.lower.QueryPlanner} are the ways in.
 */
package dev.cloudloom.kernel.lower;
