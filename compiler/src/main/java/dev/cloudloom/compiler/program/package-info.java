/** A compiled graph as the targets receive it: its passes, its parameters and how it is drawn. */
package dev.cloudloom.compiler.program;
