package dev.cloudloom.export.output;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a generated file is made from.
 *
 * @param source the graph's file; null if there is none to name, which matches any source
 * @param kind a word for the product, such as {@code godot} or {@code sheet}
 * @param variant the options that decide the files' names, so that two variants of one graph can
 *     share a folder without each taking the other's files for leftovers
 */
public record OutputOrigin(@Nullable Path source, String kind, String variant) {}
