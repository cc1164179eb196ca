/**
 * The typed tree, which checking makes and lowering reads. It is monomorphic, has every conversion
 * spelled out and every body in dependency order, and exists even for a file with errors: what is
 * wrong has been reported once and has the invalid type, which silences whatever reads it.
 */
package dev.cloudloom.compiler.typed;
