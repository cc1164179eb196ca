/**
 * The command line: a class for each command, which reads its options, calls the library and
 * prints. {@link dev.cloudloom.cli.Main} alone turns failures into messages and exit statuses.
 */
package dev.cloudloom.cli;
