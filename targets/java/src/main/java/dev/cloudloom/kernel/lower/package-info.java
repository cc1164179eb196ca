/**
 * From a projected program to a {@link dev.cloudloom.kernel.plan.Plan}. {@link
 * dev.cloudloom.kernel.lower.Planner} lists the steps.
 */
package dev.cloudloom.kernel.lower;
