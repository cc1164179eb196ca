/**
 * An interpreter that takes each step for many pixels at once. It compiles nothing, so it has a
 * picture ready while a driver or javac is still at work.
 */
package dev.cloudloom.render.lanes;
