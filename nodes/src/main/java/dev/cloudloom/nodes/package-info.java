/**
 * The standard library. Its nodes are {@code .cloud} files among this package's resources, one for
 * each category, and hold no target's code: a new node is written there and nowhere else.
 */
package dev.cloudloom.nodes;
