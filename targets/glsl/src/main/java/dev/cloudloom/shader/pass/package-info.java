/**
 * The IR-to-IR passes that only shaders need, and their analyses. {@link
 * dev.cloudloom.shader.ShaderPipeline} gives their order.
 */
package dev.cloudloom.shader.pass;
