/**
 * The dataflow that a shader is translated into: terms that mean what the same {@code .cloud} text
 * means, and remember the names and places that they had in the shader.
 */
package dev.cloudloom.importer.flow;
