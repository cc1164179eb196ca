/**
 * The passes that only a kernel needs. {@link dev.cloudloom.kernel.KernelPipeline} puts them in
 * order among the shared ones.
 */
package dev.cloudloom.kernel.pass;
