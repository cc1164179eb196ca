/**
 * What names mean: loading a file with its imports and the library, and resolving the names of
 * nodes and values. It needs no types, so the editor shares it, through {@link
 * dev.cloudloom.compiler.resolve.Catalogue}. An older file is migrated here, as it is loaded.
 */
package dev.cloudloom.compiler.resolve;
