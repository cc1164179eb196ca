/** Illustrated Markdown pages, drawn by the engines: the node reference and a gallery of graphs. */
package dev.cloudloom.export.manual;
