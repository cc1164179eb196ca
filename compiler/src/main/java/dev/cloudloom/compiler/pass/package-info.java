/**
 * Rewrites that keep a program's picture, one to a file. {@link
 * dev.cloudloom.compiler.pass.SharedPipelines} lists them in order.
 */
package dev.cloudloom.compiler.pass;
