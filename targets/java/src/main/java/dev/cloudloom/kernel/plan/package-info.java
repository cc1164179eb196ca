/**
 * What a kernel does, between the IR and Java text: {@link dev.cloudloom.kernel.plan.Action
 * actions} over the lanes of a tile. Both flavours are printed from one {@link
 * dev.cloudloom.kernel.plan.Plan}.
 */
package dev.cloudloom.kernel.plan;
