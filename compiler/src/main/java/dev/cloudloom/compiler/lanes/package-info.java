/**
 * An interpreter that takes each step for many pixels at once, with the reference's very bits. It
 * compiles nothing, so it starts at once.
 */
package dev.cloudloom.compiler.lanes;
