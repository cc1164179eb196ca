/**
 * From typed trees to the IR and a {@code Program}. {@link
 * dev.cloudloom.compiler.lower.FileLowering} is the way in.
 *
 * <p>Each binding is lowered once. The built-ins that a field can rebind are IR variables until the
 * end, so a field is its value closed over them, and sampling it is a call. Each node is a function
 * too, made once for each set of resources and fields that it is given. Constants are folded on the
 * way, so whatever must be constant is simply a literal here.
 */
package dev.cloudloom.compiler.lower;
