/**
 * The intermediate representation: a graph of pure, typed, deduplicated {@link
 * dev.cloudloom.compiler.ir.Value values}.
 *
 * <p>Its rules, which {@link dev.cloudloom.compiler.ir.Validator} checks:
 *
 * <ul>
 *   <li>A program is a list of root values. Whatever they do not reach does not exist, and equal
 *       expressions are one value, so dead code and repeated work need no pass.
 *   <li>A value has no place. Only a schedule puts it inside a loop or a branch.
 *   <li>Variables belong to a scope, and each scope to one loop or one function. Roots read no
 *       variables. A function reads only its own, uniforms, and inputs that are fixed for a frame.
 *   <li>A derivative is in no function.
 *   <li>An image is always a uniform itself: never a variable, nor the result of a choice.
 *   <li>An image's type has a format, and a read gives only what that format can hold. No sampler
 *       filters a float image.
 *   <li>Some primitives have a precondition. The front end guards them with ordinary values, which
 *       range analysis may remove, so no back end needs guards of its own.
 * </ul>
 */
package dev.cloudloom.compiler.ir;
