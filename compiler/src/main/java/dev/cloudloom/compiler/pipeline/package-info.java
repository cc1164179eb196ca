/**
 * The pass manager. Each target lists its {@link dev.cloudloom.compiler.pipeline.Pass passes} in
 * one {@link dev.cloudloom.compiler.pipeline.Pipeline}, which runs them, checks their order and
 * their result, and can report what each one did.
 */
package dev.cloudloom.compiler.pipeline;
