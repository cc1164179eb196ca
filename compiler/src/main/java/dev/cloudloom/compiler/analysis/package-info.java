/** Facts about a program that change nothing in it: rates, ranges, costs, and where work runs. */
package dev.cloudloom.compiler.analysis;
