package dev.cloudloom.kernel.plan;

/** Something that a stage works on, and in which stages of one {@link Pattern} may differ. */
public sealed interface Part permits Place, Space {}
