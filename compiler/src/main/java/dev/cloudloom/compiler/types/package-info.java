/** The language's types, and their names. */
package dev.cloudloom.compiler.types;
