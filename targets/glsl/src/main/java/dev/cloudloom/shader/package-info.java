/**
 * The part of a shader back end that no shading language enters:
 *
 * <pre>
 * IR → shader passes → statement tree → a printer → a host
 * </pre>
 *
 * <p>{@link dev.cloudloom.shader.ShaderPipeline} lists the passes, which are in {@code pass}, and
 * {@code build} makes the {@code tree}. All that they and the tree know of an engine is in its
 * {@link dev.cloudloom.shader.HostCapabilities}. These packages use no printer and no host, and a
 * test holds them to that.
 */
package dev.cloudloom.shader;
