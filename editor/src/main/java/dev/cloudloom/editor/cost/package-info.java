/** What a graph costs, worked out from its IR without running it. */
package dev.cloudloom.editor.cost;
