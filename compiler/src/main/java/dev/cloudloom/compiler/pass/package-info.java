/**
 * The passes that targets share, from IR to IR, in a package for each job. An optimisation keeps
 * every bit of the picture, but for NaN, infinities and the sign of zero.
 */
package dev.cloudloom.compiler.pass;
