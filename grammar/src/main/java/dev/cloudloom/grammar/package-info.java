/** Text and places in it: sources, spans, and the diagnostics that point at them. */
package dev.cloudloom.grammar;
