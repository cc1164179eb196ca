/** Reads a shader's text: the preprocessor, the parser and the tree that they give. */
package dev.cloudloom.importer.syntax;
