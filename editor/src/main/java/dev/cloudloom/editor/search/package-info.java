/** Finding something to add to a graph, by its name, a synonym or its documentation. */
package dev.cloudloom.editor.search;
