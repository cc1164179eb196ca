/**
 * From syntax trees to typed ones: overloads, generics, conversions and cycles. {@link
 * dev.cloudloom.compiler.check.Checker} is the way in, and each kind of construct has a checker of
 * its own. Nothing here knows a value; what needs one is checked while lowering.
 */
package dev.cloudloom.compiler.check;
