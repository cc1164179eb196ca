package dev.cloudloom.kernel.plan;

/** Something that a stage works on, and in which stages of one {@link StagePattern} may differ. */
public sealed interface StageOperand permits Location, Space {}
