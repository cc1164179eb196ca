/** A compiled graph as the targets receive it: its IR, its parameters and how it is drawn. */
package dev.cloudloom.compiler.program;
