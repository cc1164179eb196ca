/**
 * What the generated Java classes share: safe names and comments, literals, and the fields, setters
 * and presets of a graph's parameters. All that it writes is ASCII and compiles on Java 17.
 */
package dev.cloudloom.javagen;
