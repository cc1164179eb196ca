/** Following files on disk: one folder for an open document, or all that a compilation reads. */
package dev.cloudloom.export.watch;
