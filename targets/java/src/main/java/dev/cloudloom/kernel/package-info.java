/**
 * The Java target. {@link dev.cloudloom.kernel.JavaTarget} has a program lowered to a plan of short
 * loops over the lanes of a tile, then printed in either {@link dev.cloudloom.kernel.Flavour}.
 */
package dev.cloudloom.kernel;
