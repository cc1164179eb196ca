/**
 * An interpreter that takes each step for many pixels at once, and gives the reference's results.
 * It compiles nothing, so it starts at once.
 */
package dev.cloudloom.compiler.lanes;
