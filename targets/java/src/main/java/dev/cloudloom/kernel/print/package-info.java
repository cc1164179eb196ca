/**
 * From a plan to Java text. The parts of a kernel that never change are Java files among this
 * package's resources, which {@link dev.cloudloom.kernel.print.RuntimeClasses} nests in each class.
 */
package dev.cloudloom.kernel.print;
