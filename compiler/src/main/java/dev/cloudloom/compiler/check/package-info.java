/**
 * From syntax trees to typed ones: imports, names, overloads, generics, conversions and cycles.
 *
 * <p>{@link dev.cloudloom.compiler.check.Checker} is the way in. Its result is monomorphic, has
 * every conversion spelled out and every body in dependency order, and exists even for a file with
 * errors: what is wrong has been reported once and has the invalid type, which silences whatever
 * reads it. Nothing here knows a value; what needs one is checked while lowering.
 */
package dev.cloudloom.compiler.check;
