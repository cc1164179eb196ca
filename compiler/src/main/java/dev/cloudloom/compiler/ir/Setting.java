package dev.cloudloom.compiler.ir;

/** What a parameter can be set to. */
public sealed interface Setting permits Literal, Texture, Ramp {}
