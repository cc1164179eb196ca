/** What each 2D sample promises, tested on small pictures from the reference interpreter. */
package dev.cloudloom.samples.canvas;
