/**
 * Arranges a graph's nodes from left to right, with the Eclipse Layout Kernel's layered algorithm.
 */
package dev.cloudloom.graph.layout;
